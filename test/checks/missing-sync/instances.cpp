// REQUIRES: kokkos4
// RUN: %check %s -- %kokkos4
#include <Kokkos_Core.hpp>

using Device = Kokkos::DefaultExecutionSpace;
using Values = Kokkos::View<double *>;
using Pinned = Kokkos::View<double *, Kokkos::SharedHostPinnedSpace>;

double otherInstanceFenced(Values u, Pinned shown) {
  const auto parts = Kokkos::Experimental::partition_space(Device(), 1, 1);
  Kokkos::deep_copy(parts[0], shown, u);
  parts[1].fence();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'shown' while a queued copy may still be writing it
  const double early = shown(0);
  parts[0].fence();
  return early + shown(1);
}

void twoInstances(Values u, Values v, Values w) {
  const auto parts = Kokkos::Experimental::partition_space(Device(), 1, 1);
  Kokkos::parallel_for(Kokkos::RangePolicy<Device>(parts[0], 0, 8), KOKKOS_LAMBDA(int i) { u(i) = i; });
  Kokkos::parallel_for(Kokkos::RangePolicy<Device>(parts[0], 0, 8), KOKKOS_LAMBDA(int i) { v(i) = u(i); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel reads 'u' while a queued kernel may still be writing it
  Kokkos::parallel_for(Kokkos::RangePolicy<Device>(parts[1], 0, 8), KOKKOS_LAMBDA(int i) { w(i) = u(i); });
}

void oppositeWalls(Kokkos::View<double **> u, int n) {
  const auto parts = Kokkos::Experimental::partition_space(Device(), 1, 1);
  Kokkos::parallel_for(Kokkos::RangePolicy<>(parts[0], 0, n), KOKKOS_LAMBDA(int j) { u(0, j) = u(1, j); });
  Kokkos::parallel_for(Kokkos::RangePolicy<>(parts[1], 0, n), KOKKOS_LAMBDA(int j) { u(n - 1, j) = u(n - 2, j); });
}

void atomicBins(Kokkos::View<double *, Kokkos::MemoryTraits<Kokkos::Atomic>> bins) {
  const auto parts = Kokkos::Experimental::partition_space(Device(), 1, 1);
  Kokkos::parallel_for(Kokkos::RangePolicy<>(parts[0], 0, 8), KOKKOS_LAMBDA(int i) { bins(i) += 1; });
  Kokkos::parallel_for(Kokkos::RangePolicy<>(parts[1], 0, 8), KOKKOS_LAMBDA(int i) { bins(i) += 2; });
}

void instanceOfTheHost(Kokkos::View<double *, Kokkos::HostSpace> x) {
  const auto parts = Kokkos::Experimental::partition_space(Kokkos::DefaultHostExecutionSpace(), 1, 1);
  const Kokkos::RangePolicy policy(parts[0], 0, 8);
  Kokkos::parallel_for(policy, KOKKOS_LAMBDA(int i) { x(i) = 0; });
}
