// RUN: gpu-tidy --no-cache --whole-program=false --unjudged --checks=-*,gpu-stale-mirror,gpu-missing-sync %s -- %kokkos 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning: --implicit-check-not='unjudged order'
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>

extern "C" int MPI_Send(const void *, int);
using Values = Kokkos::View<double *>;
void smooth(Values);

double onOnePath(Values v, bool verbose) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), v);
  Kokkos::deep_copy(v, 1.0);
  if (verbose) Kokkos::deep_copy(host, v);
  // CHECK: :[[@LINE+1]]:10: remark: unjudged order of work: only some paths to it copy or wait
  return host(0);
}

double eitherOr(Values v, int mode) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), v);
  if (mode == 1) Kokkos::deep_copy(v, 1.0);
  // CHECK: :[[@LINE+1]]:{{.*}} remark: unjudged order of work: its conditions may rule out the work before it
  if (mode == 2) return host(0);
  return 0;
}

double afterUnseen(Values v) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), v);
  smooth(v);
  // CHECK: :[[@LINE+1]]:10: remark: unjudged order of work: it is not known whether the work before it writes the memory
  return host(0);
}

void interior(Values v, int first, int n) {
  Kokkos::parallel_for(Kokkos::RangePolicy<>(first, n), KOKKOS_LAMBDA(int i) { v(i) += 1; });
  // CHECK: :[[@LINE+1]]:3: remark: unjudged order of work: it and the work before it may concern different elements
  MPI_Send(v.data(), first);
}

void unmarked(Kokkos::DualView<int *> both) {
  const auto onDevice = both.d_view;
  // CHECK: :[[@LINE+1]]:{{.*}} remark: unjudged order of work: other functions decide whether this write is marked as modified
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { onDevice(i) = 1; });
}

void swapped(Values v, Values other, bool flip) {
  // CHECK-COUNT-2: :[[@LINE+1]]:{{.*}} remark: unjudged order of work: a name for the memory may come to mean other memory
  auto host = Kokkos::create_mirror_view(v), second = Kokkos::create_mirror_view(other);
  host(0) = 1;
  if (flip) std::swap(host, second);
}

double onEveryPath(Values v, bool verbose, int passes) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), v);
  Kokkos::deep_copy(v, 1.0);
  for (int pass = 0; pass < passes; ++pass)
    Kokkos::deep_copy(host, v);
  return host(0);
}

double filledFromOneVariable(double value) {
  Kokkos::DualView<double *> both("both", 8);
  Kokkos::deep_copy(both.h_view, value);
  value *= 2;
  Kokkos::deep_copy(both.d_view, value);
  // CHECK: :[[@LINE+1]]:{{.*}} remark: unjudged order of work: both sides may have been filled with one value
  return both.h_view(0);
}
