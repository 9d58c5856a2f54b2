// RUN: %check-fix --fix-notes %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_Sort.hpp>

extern "C" int MPI_Bcast(void *, int, int, int root), H5Dwrite(long, long, long, long, long, const void *);
using Values = Kokkos::View<double *>;

double smallest(Values sorted) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), sorted);
  Kokkos::sort(sorted);
  // CHECK: :[[@LINE+1]]:10: warning: mirror 'host' is read while view 'sorted' holds newer data
  return host(0);
  // FIXED: Kokkos::deep_copy(host, sorted);
}

void saved(Values noise, Kokkos::Random_XorShift64_Pool<> &pool) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), noise);
  Kokkos::fill_random(noise, pool, 1.0);
  // CHECK: :[[@LINE+1]]:3: warning: mirror 'host' is read while view 'noise' holds newer data
  H5Dwrite(0, 0, 0, 0, 0, host.data());
}

void broadcast(Values table, Values out) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), table);
  MPI_Bcast(host.data(), 8, 0, 0);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: view 'table' is read while mirror 'host' holds newer data
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { out(i) = table(i); });
}

double cleared(Values given) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), given);
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { given(i) = 0; });
  // CHECK: :[[@LINE+1]]:10: warning: mirror 'host' is read while view 'given' holds newer data
  return host(0);
}

void onlyReceives(Values table, int rank) {
  const auto host = Kokkos::create_mirror_view(table);
  Kokkos::sort(table);
  if (rank == 0) {
    Kokkos::deep_copy(host, table);
    MPI_Bcast(host.data(), 8, 0, 0);
  } else {
    MPI_Bcast(host.data(), 8, 0, 0);
    Kokkos::deep_copy(table, host);
  }
}

double otherComponents(Kokkos::View<double **> state) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), state);
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { for (int axis = 1; axis < 4; ++axis) state(axis, i) = i; });
  return host(0, 0) + host(4, 0);
}
