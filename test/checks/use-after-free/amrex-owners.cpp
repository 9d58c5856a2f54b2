// RUN: %check %s -- %amrex-pch
#include <AMReX_MultiFab.H>
#include <AMReX_TableData.H>
using namespace amrex;

void smooth(const Box &box, const Array4<Real> &to) {
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { to(i, j, k) = i; });
}

void behindPointer(MultiFab &state) {
  for (MFIter it(state); it.isValid(); ++it) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: 'flux' is released while a queued kernel may still be using it
    auto flux = std::make_unique<FArrayBox>(it.validbox(), 1);
    smooth(it.validbox(), flux->array());
  }
}

void keptBehindPointer(MultiFab &state, Vector<std::unique_ptr<FArrayBox>> &all) {
  for (MFIter it(state); it.isValid(); ++it) {
    auto flux = std::make_unique<FArrayBox>(it.validbox(), 1);
    auto inOrder = std::make_unique<FArrayBox>(it.validbox(), 1, The_Async_Arena());
    smooth(it.validbox(), flux->array());
    smooth(it.validbox(), inOrder->array());
    all.push_back(std::move(flux));
  }
}

void cleared(MultiFab &state) {
  FArrayBox flux;
  for (MFIter it(state); it.isValid(); ++it) {
    flux.resize(it.validbox(), 1);
    smooth(it.validbox(), flux.array());
    // CHECK: :[[@LINE+1]]:5: warning: 'flux' is released while a queued kernel may still be using it
    flux.clear();
  }
}

void tableOfUnknownSide(TableData<Real, 1> &kept) {
  TableData<Real, 1> staged({0}, {9}, The_Pinned_Arena());
  kept.copy(staged);
}

void clearedInTime(const Box &box) {
  FArrayBox kept(box, 1);
  kept.clear();
  Finalize();
}

void total(Gpu::DeviceVector<Real> &from) {
  Gpu::PinnedVector<Real> staged(from.size() + 1);
  Gpu::copyAsync(Gpu::deviceToHost, from.begin(), from.end(), staged.begin());
  staged[from.size()] = 0;
  staged.back() = 0;
  Gpu::streamSynchronize();
}

void table() {
  TableData<Real, 1> onDevice({0}, {9});
  {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: 'staged' is released while a queued {{.*}} may still be using it
    TableData<Real, 1> staged({0}, {9}, The_Pinned_Arena());
    staged.table()(0) = 1;
    onDevice.copy(staged);
  }
  TableData<Real, 1> awaited({0}, {9}, The_Pinned_Arena());
  onDevice.copy(awaited);
  Gpu::streamSynchronize();
}

void secondHalf(Gpu::DeviceVector<Real> &to, int n) {
  Gpu::PinnedVector<Real> staged(2 * n);
  Gpu::copyAsync(Gpu::hostToDevice, staged.begin(), staged.begin() + n, to.begin());
  for (int i = 0; i < n; ++i) staged[n + i] = i;
  Gpu::streamSynchronize();
}

void onHost(MultiFab &state) {
  Gpu::LaunchSafeGuard guard(false);
  for (MFIter it(state); it.isValid(); ++it) {
    FArrayBox flux(it.validbox(), 1, The_Pinned_Arena());
    flux.setVal<RunOn::Device>(0);
  }
}

void launchesSwitchedOff(MultiFab &state) {
  Gpu::setLaunchRegion(false);
  for (MFIter it(state); it.isValid(); ++it) {
    FArrayBox flux(it.validbox(), 1, The_Pinned_Arena());
    flux.setVal<RunOn::Device>(0);
  }
}
