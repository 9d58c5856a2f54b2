// A stand-in: the names that the tests use, where Axom has them.
#pragma once
namespace axom {
struct SEQ_EXEC {};
template <class Space, class Body> void for_all(int count, Body &&body) { body(count - 1); }
} // namespace axom
