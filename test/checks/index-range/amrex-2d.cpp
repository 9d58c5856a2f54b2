// RUN: %check %s -- %amrex -DAMREX_SPACEDIM=2
#include <AMReX_Gpu.H>
using namespace amrex;

void always(const Box &box, Array4<Real> const &a, Array4<const Real> const &b) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: index k + 1 is 1 at k = 0, outside dimension 2 of 'b'
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { a(i, j, k) = b(i, j, k + 1); });
}

void byDirection(const Box &box, Array4<Real> const &a, Array4<const Real> const &b, int direction) {
  if (direction < 2)
    ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { a(i, j, k) = b(i, j, k); });
  else
    ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { a(i, j, k) = b(i, j, k + 1); });
}
