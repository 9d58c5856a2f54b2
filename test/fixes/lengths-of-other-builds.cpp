// An array that is short here may be too long for a kernel's arguments in another build.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>

enum Species { Hydrogen,
#ifdef LARGE_NETWORK
  Nickel = 4000,
#endif
  SpeciesCount };
constexpr int points() {
#ifdef LARGE_NETWORK
  return 4000;
#endif
  return 4;
}

template <int Groups> struct Network {
  double m_masses[SpeciesCount], m_table[points()], m_opacities[Groups];
  void byEnumerator(Kokkos::View<double *> u) {
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = m_masses[i]; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: no automatic fix: {{.*}}another build
  }
  void byFunction(Kokkos::View<double *> u) {
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = m_table[i]; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: no automatic fix: {{.*}}another build
  }
  void byArgument(Kokkos::View<double *> u) {
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = m_opacities[i]; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: no automatic fix: {{.*}}another build
  }
};
template struct Network<2>;
