// A method that became static would satisfy the concept.
// RUN: %check-fix %s -- %stand-in -std=c++20
#include <Kokkos_Core.hpp>

template <class T> concept Stateless = requires { T::damping(1); };

struct Sponge {
  KOKKOS_INLINE_FUNCTION double damping(int i) const { return 0.5 * i; }
  // FIXED: {{^}}  KOKKOS_INLINE_FUNCTION double damping(int i) const {
  void apply(Kokkos::View<double *> u) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = damping(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel calls method 'damping' through 'this'
    // FIXED: u(i) = self.damping(i);
  }
};

static_assert(!Stateless<Sponge>);
