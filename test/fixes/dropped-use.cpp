// The optimiser drops the use of 'gravity', so the program need not define it.
// RUN: %check-fix %s -- %stand-in
#include <Kokkos_Core.hpp>

constexpr bool withGravity = false;
extern double gravity, dt;

void fall(Kokkos::View<double *> u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = dt; if (withGravity) u(i) -= gravity; });
  // FIXED: const auto local_dt = dt;
  // FIXED-NEXT: u(i) = local_dt; if (withGravity) u(i) -= gravity;
}
