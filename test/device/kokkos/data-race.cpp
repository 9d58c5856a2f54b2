// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix-notes}
// RUN: %{works}
#include <Kokkos_Core.hpp>

#include "device_test.h"

int addUp(int n) {
  Kokkos::View<int *> total("total", 1);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    // FINDING: :[[@LINE+1]]:{{.*}} warning: threads i = 0 and i = 1 both update 'total(0)'{{.*}}[gpu-data-race]
    total(0) += i;
  });
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), total)(0);
}

int main(int argc, char **argv) {
  Kokkos::ScopeGuard kokkos(argc, argv);
  // BEFORE: wrong result
  return expect(addUp(1024), 1023 * 1024 / 2);
}
