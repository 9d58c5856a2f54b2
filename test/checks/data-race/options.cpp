// RUN: %check-no-fix %s -- %kokkos-pch
// RUN: %check --option=gpu-data-race.Indirect=true --prefixes=CHECK,INDIRECT %s -- %kokkos-pch
// RUN: %check-fix --fix-notes %s -- %kokkos-pch
// RUN: not %gpu-tidy --checks=-*,gpu-data-race --unjudged %s -- %kokkos 2>&1 | FileCheck --check-prefix=OPEN %s
#include <Kokkos_Core.hpp>

void deposit(int n, Kokkos::View<int *> cell, Kokkos::View<double *> w, Kokkos::View<double *> rho) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning: threads i = 0 and i = 1 both update 'rho(n)'
    // FIXED: {{^}}    if (w(i) > 0) Kokkos::atomic_add(&rho(n), -(w(i) + 1));
    if (w(i) > 0) rho(n) -= w(i) + 1;
  });
  // INDIRECT: :[[@LINE+2]]:{{.*}} warning: threads update 'rho(cell(i))' with no atomic, at an index that comes from data
  // OPEN: :[[@LINE+1]]:{{.*}} unjudged threads of a kernel: an index comes from data
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { rho(cell(i)) += w(i); });
  // OPEN: kernels' threads: {{.*}} judged, 1 unjudged
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { rho(i) += w(cell(i)); });
}
