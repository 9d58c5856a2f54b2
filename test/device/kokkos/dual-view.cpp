// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix-notes}
// RUN: %{works}
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>

#include "device_test.h"

int neverMarked() {
  Kokkos::DualView<int *> values("values", 8);
  for (int i = 0; i < 8; ++i)
    values.view_host()(i) = 5;
  values.sync_device();
  const auto on_device = values.view_device();
  int total = 0;
  // FINDING: :[[@LINE+1]]:{{.*}} warning: the device copy of 'values' is read while the host copy holds newer data [gpu-stale-mirror]
  Kokkos::parallel_reduce(8, KOKKOS_LAMBDA(int i, int &sum) { sum += on_device(i); }, total);
  return total;
}

int main(int argc, char **argv) {
  Kokkos::ScopeGuard kokkos(argc, argv);
  // BEFORE: wrong result: 0, not 40
  return expect(neverMarked(), 40);
}
