// A stand-in: the names that the tests use, where YAKL had them before it was built on Kokkos.
#pragma once
#define YAKL_LAMBDA [=]
#define YAKL_INLINE inline
namespace yakl {
constexpr int memDevice = 1, memHost = 2, styleC = 1;
template <class T, int Rank, int Memory = memHost, int Style = styleC> struct Array {
  Array(const char *label, int size);
  YAKL_INLINE T &operator()(int) const;
  Array<T, Rank, memHost, Style> createHostCopy() const;
  Array<T, Rank, memDevice, Style> createDeviceCopy() const;
};
namespace c {
template <class Body> void parallel_for(int count, const Body &body) { body(count - 1); }
} // namespace c
} // namespace yakl
