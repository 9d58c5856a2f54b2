// RUN: %check-fix --fix-notes %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

extern "C" int MPI_Allreduce(const void *, void *, int, int, int, int);
#define MPI_IN_PLACE (void *)-1

void reversed(Kokkos::View<double *> u) {
  auto host = Kokkos::create_mirror_view(u);
  for (int i = 0; i < 4; ++i) host(i) = i;
  // CHECK: :[[@LINE+1]]:3: warning: view 'u' is copied over the newer data in mirror 'host'
  Kokkos::deep_copy(host, u);
  // FIXED: {{^}}  Kokkos::deep_copy(u, host);
  // FIXED-NOT: {{^}}  Kokkos::deep_copy(
}

void inPlace(Kokkos::View<double *> u) {
  // FIXED: {{^}}  auto sums
  auto sums = Kokkos::create_mirror_view(u);
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = i; });
  // CHECK: :[[@LINE+1]]:3: warning: mirror 'sums' is read while view 'u' holds newer data
  MPI_Allreduce(MPI_IN_PLACE, sums.data(), 4, 0, 0, 0);
  Kokkos::deep_copy(u, sums);
}
