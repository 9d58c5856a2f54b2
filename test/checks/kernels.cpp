// Which lambdas are kernels, when a project wraps its library.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;

template <class Body> void forCells(int n, const Body &body) { Kokkos::parallel_for(n, body); }
template <class Body> void forInterior(int n, const Body &body) { forCells(n - 2, body); }
template <class Body> void forRows(int n, const Body &body) {
  Kokkos::parallel_for(n * n, KOKKOS_LAMBDA(int k) { body(k / n, k % n); });
}
template <class Body> void forHostCells(int n, const Body &body) {
  for (int i = 0; i < n; ++i)
    body(i);
}
template <class Body> void unseenLauncher(int n, const Body &body);

#define FOR_CELLS(i, n, ...) Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) __VA_ARGS__)
#define PROJECT_LAMBDA KOKKOS_LAMBDA
#ifdef __CUDACC__
#define PROJECT_DEVICE __host__ __device__
#else
#define PROJECT_DEVICE
#endif

using HostPolicy = Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>;
using DevicePolicy = Kokkos::RangePolicy<Kokkos::DefaultExecutionSpace>;

struct Mesh {
  double h;

  void wrapped(Field out, int n) {
    forCells(n, KOKKOS_LAMBDA(int i) { out(i) = h; });
    // CHECK: :[[@LINE-1]]:49: warning: kernel reads member 'h' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
    // CHECK: :[[@LINE-2]]:5: note: launched on the device by 'forCells' here
    forInterior(n, KOKKOS_LAMBDA(int i) { out(i) = h; });
    // CHECK: :[[@LINE-1]]:52: warning: kernel reads member 'h' through 'this'{{.*}}[gpu-this-capture]
    forRows(n, KOKKOS_LAMBDA(int i, int j) { out(i) = j * h; });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'h' through 'this'{{.*}}[gpu-this-capture]
    FOR_CELLS(i, n, { out(i) = h; });
    // CHECK: :[[@LINE-1]]:32: warning: kernel reads member 'h' through 'this'{{.*}}[gpu-this-capture]
  }

  void launchIsNotSeen(Field out, int n) {
    unseenLauncher(n, PROJECT_LAMBDA(int i) { out(i) = h; });
    // CHECK: :[[@LINE-1]]:56: warning: kernel reads member 'h' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
    // CHECK: :[[@LINE-2]]:23: note: this lambda is marked for the device
    // CHECK: :[[@LINE-3]]:5: note: no automatic fix: the kernel may be launched later, when a copy made here is out of date
    unseenLauncher(n, [=] PROJECT_DEVICE(int i) { out(i) = h; });
    // CHECK: :[[@LINE-1]]:60: warning: kernel reads member 'h' through 'this'{{.*}}[gpu-this-capture]
    unseenLauncher(n, [=](int i) { h = i; });
  }

  // Both policies are one type in a CPU build: only the spelling differs.
  void policies(double *out, int n) {
    Kokkos::parallel_for(DevicePolicy(0, n), KOKKOS_LAMBDA(int i) { out[i] = h; });
    // CHECK: :[[@LINE-1]]:78: warning: kernel reads member 'h' through 'this'{{.*}}[gpu-this-capture]
    Kokkos::parallel_for(HostPolicy(0, n), KOKKOS_LAMBDA(int i) { out[i] = h; });
    const auto policy = HostPolicy(0, n);
    Kokkos::parallel_for(policy, KOKKOS_LAMBDA(int i) { out[i] = h; });
  }

  void markedButRunOnHost(double *out, int n) {
    forHostCells(n, KOKKOS_LAMBDA(int i) { out[i] = h; });
    const auto width = KOKKOS_LAMBDA() { return h; };
    out[0] = width();
  }
};

template <class Visitor, class List> KOKKOS_INLINE_FUNCTION void visitCell(int i, const Visitor &visitor, const List &) { visitor(i); }
template <class List> void onlyHandedOnWithinHostKernel(const List &list) {
  Kokkos::View<int *, Kokkos::HostSpace> hits("hits", 4);
  auto count = KOKKOS_LAMBDA(int i) { hits(i) += 1; };
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(0, 4), KOKKOS_LAMBDA(int i) { visitCell(i, count, list); });
}
