// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

void grow(Kokkos::View<double *> &values, int n) {
  auto host = Kokkos::create_mirror_view(values);
  Kokkos::resize(host, n);
  Kokkos::resize(values, n);
  host(0) = 1;
  Kokkos::deep_copy(values, host);
}

double forgets(int n) {
  Kokkos::View<double *> values("values", n);
  const auto host = Kokkos::create_mirror_view(values);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { values(i) = i; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'host' is read while view 'values' holds newer data
  return host(0);
}
