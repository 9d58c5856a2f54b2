// RUN: %check %s --checks=-*,gpu-*,-gpu-data-race -- %amrex-pch
#include <AMReX_MultiFab.H>
using namespace amrex;

AMREX_GPU_HOST_DEVICE inline Real above(Array4<const Real> const &a, int i, int j, int k) { return a(i, j, k + 2); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: index k + 2 is hi.z + 2 at k = hi.z, outside dimension 2 of 'a', which runs from lo.z - 1 to hi.z + 1;

void ghostCells(const BoxArray &ba, const DistributionMapping &dm, int ng) {
  MultiFab one(ba, dm, 2, 1), none(ba, dm, 1, 0), flat(ba, dm, 1, IntVect(1, 0, 1)), some(ba, dm, 1, ng);
  one.setVal(0.0);
  one.FillBoundary();
#pragma omp parallel
  for (MFIter it(none, TilingIfNotGPU()); it.isValid(); ++it) {
    const Box &bx = it.tilebox();
    auto const &a = one.const_array(it);
    auto const &out = none.array(it);
    auto const &f = flat.array(it);
    auto const &s = some[it].array();
    ParallelFor(bx, [=] AMREX_GPU_DEVICE(int i, int j, int k) { out(i, j, k) = a(i - 1, j + 1, k - 1, 1) + s(i + 1, j, k); });
    ParallelFor(bx, [=] AMREX_GPU_DEVICE(int i, int j, int k) { out(i, j, k) = a(i - 2, j, k); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index i - 2 is lo.x - 2 at i = lo.x, outside dimension 0 of 'a', which runs from lo.x - 1 to hi.x + 1;
    ParallelFor(bx, [=] AMREX_GPU_DEVICE(int i, int j, int k) { out(i, j, k) = above(a, i, j, k); });
    ParallelFor(bx, [=] AMREX_GPU_DEVICE(int i, int j, int k) { out(i, j, k) = f(i - 1, j, k + 1); });
    ParallelFor(bx, [=] AMREX_GPU_DEVICE(int i, int j, int k) { out(i, j, k) = f(i, j - 1, k); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index j - 1 is lo.y - 1 at j = lo.y, outside dimension 1 of 'f', which runs from lo.y to hi.y;
    ParallelFor(bx, [=] AMREX_GPU_DEVICE(int i, int j, int k) { out(i, j, k) = s(i + ng + 1, j, k); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + ng + 1 is hi.x + ng + 1 at i = hi.x, outside dimension 0 of 's', which runs from lo.x - ng to hi.x + ng;
    ParallelFor(bx, 2, [=] AMREX_GPU_DEVICE(int i, int j, int k, int n) { out(i, j, k, n) = a(i, j, k, n); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index n is 1 at n = 1, outside dimension 3 of 'out', whose extent is 1;
    ParallelFor(grow(bx, 1), [=] AMREX_GPU_DEVICE(int i, int j, int k) { f(i, bx.smallEnd(1), k) = a(i, j, k); });
    ParallelFor(it.growntilebox(1), [=] AMREX_GPU_DEVICE(int i, int j, int k) { f(i, j, k) = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index j is lo.y - 1 at j = lo.y - 1, outside dimension 1 of 'f', which runs from lo.y to hi.y;
    ParallelFor(grow(bx, 0, -1), [=] AMREX_GPU_DEVICE(int i, int j, int k) { out(i + 1, j, k) = 0; });
    ParallelFor(surroundingNodes(bx, 0), [=] AMREX_GPU_DEVICE(int i, int j, int k) { out(i - 1, j, k) = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index i - 1 is lo.x - 1 at i = lo.x, outside dimension 0 of 'out', which runs from lo.x to hi.x;
    ParallelFor(bx, grow(bx, -1), [=] AMREX_GPU_DEVICE(int i, int j, int k) { out(i, j, k) = 0; },
                [=] AMREX_GPU_DEVICE(int i, int j, int k) { out(i, j - 1, k) = 0; });
    Box inner = bx;
    inner.grow(-1);
    ParallelFor(inner, [=] AMREX_GPU_DEVICE(int i, int j, int k) { out(i - 1, j + 1, k) = 0; });
    Box shifted = bx;
    shifted.growLo(0, -1);
    ParallelFor(shifted, [=] AMREX_GPU_DEVICE(int i, int j, int k) { out(i - 1, j, k) = 0; });
    const Dim3 lo = lbound(bx), hi = ubound(bx);
    ParallelFor(bx, [=] AMREX_GPU_DEVICE(int i, int j, int k) {
      if (i > lo.x) out(i - 1, j, k) = 0;
      if (out.contains(i, j + 1, k)) out(i, j + 1, k) = 0;
      out(amrex::min(i + 1, hi.x), j, k) = 0;
      if (j <= hi.y) out(i, j + 1, k) = 0;
      // CHECK: :[[@LINE-1]]:{{.*}} warning: index j + 1 is hi.y + 1 at j = hi.y, outside dimension 1 of 'out', which runs from lo.y to hi.y;
    });
    AMREX_PARALLEL_FOR_3D(bx, i, j, k, { out(i, j, k) = a(i, j, k + 1); });
    AMREX_PARALLEL_FOR_3D(bx, i, j, k, { out(i, j, k + 1) = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index k + 1 is hi.z + 1 at k = hi.z, outside dimension 2 of 'out', which runs from lo.z to hi.z;
    AMREX_HOST_DEVICE_FOR_3D_FLAG(RunOn::Device, bx, i, j, k, { out(i + 1, j, k) = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is hi.x + 1 at i = hi.x, outside dimension 0 of 'out', which runs from lo.x to hi.x;
    LoopOnCpu(bx, [=](int i, int j, int k) { out(i + 1, j, k) = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: code on the host reaches device memory through 'out'
  }
}

void fromTheCaller(const MultiFab &in, MultiFab &out, const Box &domain) {
  MultiFab scratch(in.boxArray(), in.DistributionMap(), in.nComp(), 0);
  for (MFIter it(out); it.isValid(); ++it) {
    auto const &a = in.const_array(it);
    auto const &b = out.array(it);
    ParallelFor(it.validbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { b(i + 1, j, k) = a(i - 3, j, k); });
    ParallelFor(it.fabbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { b(i + 1, j, k) = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is hi.x + ghosts.x + 1 at i = hi.x + ghosts.x, outside dimension 0 of 'b', which runs from lo.x - ghosts.x to hi.x + ghosts.x;
  }
  for (MFIter it(in); it.isValid(); ++it) {
    auto const &t = scratch.array(it);
    const int wall = domain.smallEnd(0);
    ParallelFor(it.validbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { if (i > wall) t(i - 1, j, k) = 0; });
    ParallelFor(it.validbox(), in.nComp(), [=] AMREX_GPU_DEVICE(int i, int j, int k, int n) { t(i, j, k, n + 1) = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index n + 1 is in.nComp() at n = in.nComp() - 1, outside dimension 3 of 't', whose extent is in.nComp();
  }
  auto const &all = scratch.arrays();
  ParallelFor(scratch, [=] AMREX_GPU_DEVICE(int box, int i, int j, int k) { all[box](i, j, k) = 0; });
  ParallelFor(scratch, IntVect(1), [=] AMREX_GPU_DEVICE(int box, int i, int j, int k) { all[box](i, 0, 0) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i is lo.x - 1 at i = lo.x - 1, outside dimension 0 of 'all[box]', which runs from lo.x to hi.x;
}

void singleBoxes(int n) {
  const Box slab(IntVect(0), IntVect(n - 1, 0, n - 1));
  FArrayBox fab(slab, 1), wide(grow(slab, 1));
  auto const &a = fab.array();
  auto const &w = wide.array();
  ParallelFor(slab, [=] AMREX_GPU_DEVICE(int i, int j, int k) { a(i, j, k) = w(i, j - 1, k); });
  ParallelFor(slab, [=] AMREX_GPU_DEVICE(int i, int j, int k) { a(i, j, k) = a(i, j - 1, k); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index j - 1 is -1 at j = 0, outside dimension 1 of 'a', whose extent is 1;
  ParallelFor(wide.box(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { w(IntVect(i, j + 1, k)) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index j + 1 is 2 at j = 1, outside dimension 1 of 'w', which runs from -1 to 1;
  Gpu::DeviceVector<Real> line(n);
  Real *p = line.data();
  ParallelFor(n, [=] AMREX_GPU_DEVICE(int i) {
    Array1D<Real, -1, 1> stencil;
    GpuArray<Real, 3> cell;
    stencil(-1) = cell[2];
    stencil(2) = 0;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index 2 is outside 'stencil', which runs from -1 to 1;
    cell[3] = 0;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index 3 is outside 'cell', whose extent is 3;
    p[i + 1] = 0;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at i = n - 1, outside 'p', whose extent is n;
  });
}
