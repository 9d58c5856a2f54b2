// A stand-in: the names that the tests use, where Cabana has them.
#pragma once
#include <Kokkos_Core.hpp>
namespace Cabana {
template <class... T> struct MemberTypes {};
template <class T, class Space> struct Slice {
  KOKKOS_FUNCTION T &operator()(int) const;
};
template <class Members, class Space> struct AoSoA {
  using host_mirror_type = AoSoA<Members, Kokkos::HostSpace>;
  using slice_type = Slice<double, Space>;
  KOKKOS_FUNCTION Members getTuple(int) const;
};
template <int Member, class Particles> typename Particles::slice_type slice(const Particles &) { return {}; }
template <class Space, class Particles> Particles create_mirror_view_and_copy(const Space &, const Particles &p) { return p; }
} // namespace Cabana
