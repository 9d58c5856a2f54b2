// RUN: %check-fix %s -- %amrex-pch
#include <AMReX_Gpu.H>
using namespace amrex;

AMREX_GPU_DEVICE inline Real flux(Real u) { return u * u; }

void unmarked(const Box &box, const Array4<Real> &a) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker
  ParallelFor(box, [=](int i, int j, int k) noexcept { a(i, j, k) = 1; });
  // FIXED: ParallelFor(box, [=] AMREX_GPU_HOST_DEVICE (int i, int j, int k) noexcept { a(i, j, k) = 1; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker
  ParallelFor(box, [=] (int i, int j, int k) { a(i, j, k) = flux(2); });
  // FIXED: ParallelFor(box, [=] AMREX_GPU_DEVICE (int i, int j, int k) { a(i, j, k) = flux(2); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker
  ParallelFor(box, [b = a](int i, int j, int k) { b(i, j, k) = 3; });
  // FIXED: ParallelFor(box, [b = a] AMREX_GPU_DEVICE (int i, int j, int k) { b(i, j, k) = 3; });
}

class Level {
  void loopMacro(const Box &box, const Array4<Real> &a) {
    // LEFT: warning: {{.*}} in 'loopMacro'
    // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a device lambda in 'loopMacro', which is private
    AMREX_PARALLEL_FOR_3D(box, i, j, k, { a(i, j, k) = 0; });
  }
  void onCpu(const Box &box, const Array4<Real> &a) {
    LoopOnCpu(box, [&](int i, int j, int k) { a(i, j, k) = 0; });
  }
#include "Inputs/level-methods.h"
};

void Level::advance(const Box &box, const Array4<Real> &a) {
  // LEFT: warning: {{.*}} in 'advance'
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a device lambda in 'advance', which is private
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { a(i, j, k) = 0; });
}
void Level::regrid(const Box &box, const Array4<Real> &a) {
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { a(i, j, k) = 0; });
}

template <bool On> void correct(int n, Real *p, Real bias) {
  ParallelFor(n, [=] AMREX_GPU_DEVICE(int i) {
    ignore_unused(p, bias);
    if constexpr (On) p[i] = bias;
  });
  ParallelFor(n, [=] AMREX_GPU_DEVICE(int i) {
    auto twice = [&] AMREX_GPU_HOST_DEVICE(auto x) { return 2 * x; };
    p[i] = twice(bias);
  });
  ParallelFor(n, [=] AMREX_GPU_HOST_DEVICE(int i) {
    AMREX_IF_ON_DEVICE((p[i] = bias;))
    AMREX_IF_ON_HOST((p[i] = -bias;))
  });
}
template void correct<true>(int, Real *, Real);
