// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
#pragma GCC diagnostic error "-Wsign-compare"

void fill(Kokkos::View<double *> u) {
  constexpr int sizes[2] = {2, 3};
  // CHECK: :[[@LINE+2]]:{{.*}} warning:
  // CHECK: note: no automatic fix: to GCC a copy of 'sizes' is no constant
  Kokkos::parallel_for(2, [&](int i) { for (unsigned k = 0; k < sizes[0]; ++k) u(i) += sizes[i]; });
}
