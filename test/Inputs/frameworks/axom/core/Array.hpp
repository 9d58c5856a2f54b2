// A stand-in: the names that the tests use, where Axom has them.
#pragma once
#define AXOM_HOST_DEVICE
#define AXOM_LAMBDA [=]
namespace axom {
enum class MemorySpace { Dynamic, Host, Device, Unified };
template <class T> struct ArrayBase {
  AXOM_HOST_DEVICE T &operator[](int) const;
};
template <class T, int Rank = 1, MemorySpace Space = MemorySpace::Dynamic> struct ArrayView : ArrayBase<T> {};
template <class T, int Rank = 1, MemorySpace Space = MemorySpace::Dynamic> struct Array : ArrayBase<T> {
  Array(int size);
  ArrayView<T, Rank, Space> view();
};
} // namespace axom
