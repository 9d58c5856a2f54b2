// Host code that calls what exists only on the device.
// RUN: %check %s -- %amrex-pch
#include <AMReX_MultiFab.H>

using namespace amrex;

#ifdef USE_CUDA
#define MY_HOST __host__
#define MY_DEVICE __device__
#define MY_EACH(i, n, body) ParallelFor(n, [=] __device__(int i) body)
#else
#define MY_HOST
#define MY_DEVICE
#define MY_EACH(i, n, body) for (int i = 0; i < n; ++i) body
#endif

AMREX_GPU_DEVICE inline Real chill(int k) { return k; }
AMREX_GPU_DEVICE constexpr Real relaxed(int k) { return k; }
AMREX_GPU_HOST AMREX_GPU_DEVICE inline Real twoWords(int k) { return k; }
MY_HOST MY_DEVICE inline Real twoOwnWords(int k) { return k; }
struct Row {
  MY_DEVICE Real operator[](int k) const { return chill(k); }
};

Real host(Row row, const Box &box, Array4<Real> a) {
  Real sum = chill(0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: host code calls 'chill', which exists only on the device [gpu-host-call]
  // CHECK: note: mark it for both sides, with 'AMREX_GPU_HOST_DEVICE'
  sum += row[1];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: host code calls 'Row::operator[]'
  const auto twice = [] AMREX_GPU_DEVICE(int k) { return 2 * chill(k); };
  sum += twice(1);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: host code calls a lambda, which exists only on the device
  LoopOnCpu(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { a(i, j, k) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: host code calls a lambda
  LoopOnCpu(box, [&](int i, int j, int k) { a(i, j, k) = chill(k); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: host code calls 'chill'
  return sum + relaxed(1) + twoWords(1) + twoOwnWords(1) + sizeof(chill(1));
}

void kernels(const Box &box, Array4<Real> a) {
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) {
    const auto inner = [&] { return chill(k); };
    a(i, j, k) = inner();
  });
  AMREX_PARALLEL_FOR_3D(box, i, j, k, { a(i, j, k) = chill(k); });
  MY_EACH(i, 3, { a(i, 0, 0) = chill(i); });
}

void onlyOnCpu(Real &value) {
#ifndef AMREX_USE_GPU
  value = chill(0);
#endif
}

template <class Body> void fallBack(Body body) { body(0); }
void wraps() { fallBack([] AMREX_GPU_DEVICE(int k) { chill(k); }); }

AMREX_GPU_HOST_DEVICE inline Real both(int k) {
  return chill(k);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: code that is also compiled for the host calls 'chill'
}
template <class T> AMREX_GPU_HOST_DEVICE Real bothInTemplate(T k) { return chill(k); }
AMREX_GPU_DEVICE Real instantiates() { return bothInTemplate(1); }
AMREX_GPU_HOST_DEVICE inline Real byPass(int k) {
#if AMREX_DEVICE_COMPILE
  return chill(k);
#else
  return k;
#endif
}

namespace twin_for_each_side {
#ifdef IN_KERNEL_FILE
__device__
#endif
inline int firstTask(int tasks
#ifndef IN_KERNEL_FILE
                     , int worker
#endif
) { return tasks; }

int onHost() { return firstTask(4, 0); }
} // namespace twin_for_each_side
