// RUN: %check %s -- %amrex-pch
#include <AMReX_MultiFab.H>
using namespace amrex;

void inPlace(MultiFab &mf, MultiFab &other) {
  for (MFIter it(mf); it.isValid(); ++it) {
    const auto to = mf.array(it);
    const auto from = mf.const_array(it);
    const auto apart = other.const_array(it);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} writes 'to(i, j, k)'{{.*}} reads it as 'from(i + 1, j, k)'
    ParallelFor(it.tilebox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { to(i, j, k) = from(i + 1, j, k); });
    ParallelFor(it.tilebox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { to(i, j, k) = apart(i + 1, j, k) + from(i + 1, j, k, 1); });
  }
}

void given(Box const &box, int n, Array4<Real> const &a, Array4<Real> const &sum, Real *total) {
  // CHECK: :[[@LINE+2]]:{{.*}} warning: threads k = {{.*}} both update 'sum(i, j, 0)'
  // CHECK: note: make the update atomic: amrex::HostDevice::Atomic::Add(&sum(i, j, 0), a(i, j, k))
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { sum(i, j, 0) += a(i, j, k); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads {{.*}} both update 'total[c]'
  AMREX_PARALLEL_FOR_4D(box, n, i, j, k, c, { total[c] += a(i, j, k, c); });

  // One thread takes all the components of a cell.
  ParallelFor(box, n, [=] AMREX_GPU_DEVICE(int i, int j, int k, int c) { sum(i, j, k) += a(i, j, k, c); });
  AMREX_PARALLEL_FOR_4D(box, n, i, j, k, c, { sum(i, j, k) += a(i, j, k, c); });
  // These boxes are one cell thick.
  ParallelFor(adjCellLo(box, 0), [=] AMREX_GPU_DEVICE(int i, int j, int k) { a(i, j, k) = a(i + 1, j, k); });
  Box slab = box;
  slab.setRange(2, 0);
  ParallelFor(slab, [=] AMREX_GPU_DEVICE(int i, int j, int k) { sum(i, j, 0) += a(i, j, k); });
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int) { sum(i, j, 0) += 1; });
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { if (i < n) a(i, j, k) = a(i + 1, j, k); });
}

void allBoxes(MultiFab &mf) {
  const auto all = mf.arrays();
  ParallelFor(mf, [=] AMREX_GPU_DEVICE(int box, int i, int j, int k) { all[box](i, j, k) += 1; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} writes 'all[box](i, j, k)'
  ParallelFor(mf, [=] AMREX_GPU_DEVICE(int box, int i, int j, int k) { all[box](i, j, k) = all[box](i, j - 1, k); });
}

void points(const Box &box, Array4<Real> u, Array4<Real> v) {
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) {
    const IntVect at(i, j, k);
    v(at + IntVect::TheDimensionVector(1)) += 1;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} updates 'u(at)'
    u(at) -= u(at - IntVect::TheDimensionVector(0));
  });
}

void slab(MultiFab &slice, Array4<Real> const &whole, int layer) {
  for (MFIter it(slice); it.isValid(); ++it) {
    const auto from = slice.const_array(it);
    ParallelFor(it.tilebox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { whole(i, j, layer) = from(i, j, k); });
  }
}

void sliceOfDomain(const Box &domain, const DistributionMapping &owners, Array4<Real> const &flat, int axis, int layer) {
  IntVect low = domain.smallEnd(), high = domain.bigEnd();
  low[axis] = high[axis] = layer;
  BoxArray boxes(Box(low, high));
  boxes.maxSize(16);
  MultiFab slice(boxes, owners, 1, 0);
  for (MFIter it(slice); it.isValid(); ++it) {
    const auto from = slice.const_array(it);
    ParallelFor(it.tilebox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { flat(i, j, 0) = from(i, j, k); });
  }
}

void wholeDomain(int cells, const DistributionMapping &owners, Array4<Real> const &flat) {
  BoxArray boxes(Box(IntVect(0), IntVect(cells - 1)));
  boxes.maxSize(16);
  MultiFab whole(boxes, owners, 1, 0);
  for (MFIter it(whole); it.isValid(); ++it) {
    const auto from = whole.const_array(it);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: threads k = 0 and k = 1 both store different values
    ParallelFor(it.tilebox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { flat(i, j, 0) = from(i, j, k); });
  }
}
