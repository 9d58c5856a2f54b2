// A MultiFab's block is one piece of memory in each pass, however it is asked for.
// RUN: %check %s -- %amrex-pch
#include <AMReX_MultiFab.H>
#include <AMReX_ParallelDescriptor.H>
using namespace amrex;

void send(MultiFab &state) {
  for (MFIter mfi(state); mfi.isValid(); ++mfi) {
    auto u = state.array(mfi);
    ParallelFor(mfi.validbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { u(i, j, k) = 1; });
    ParallelDescriptor::Send(state[mfi].dataPtr(), 10, 0, 0);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'Send' reads 'state' while a queued kernel may still be writing it
  }
}

Real probe(const BoxArray &boxes, const DistributionMapping &ranks) {
  MultiFab pinned(boxes, ranks, 1, 0, MFInfo().SetArena(The_Pinned_Arena()));
  Real sum = 0;
  for (MFIter mfi(pinned); mfi.isValid(); ++mfi) {
    auto u = pinned.array(mfi);
    ParallelFor(mfi.validbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { u(i, j, k) = 1; });
    const auto seen = pinned.const_array(mfi);
    sum += seen(0, 0, 0);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'pinned' while a queued kernel may still be writing it
  }
  return sum;
}

Real probeAnyArena(MultiFab &state) {
  Real sum = 0;
  for (MFIter mfi(state); mfi.isValid(); ++mfi) {
    auto u = state.array(mfi);
    ParallelFor(mfi.validbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { u(i, j, k) = 1; });
    sum += u(0, 0, 0);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'state' while a queued kernel may still be writing it
  }
  return sum;
}

void sendOthers(MultiFab &state) {
  for (MFIter mfi(state); mfi.isValid(); ++mfi) {
    auto u = state.array(mfi);
    if (mfi.index() % 2) {
      ParallelFor(mfi.validbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { u(i, j, k, 1) = 1; });
      continue;
    }
    ParallelFor(mfi.validbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { u(i, j, k, 0) = 1; });
    ParallelDescriptor::Send(state[mfi].dataPtr(1), 10, 0, 0);
    if (Gpu::inLaunchRegion())
      continue;
    u(0, 0, 0, 0) = 2;
  }
}

// The next pass has another block, and so has another level.
Real correct(MultiFab &state, Vector<MultiFab> &levels) {
  Real sum = 0;
  for (MFIter mfi(state); mfi.isValid(); ++mfi) {
    auto u = state.array(mfi);
    auto fine = levels[1].array(mfi);
    sum += u(0, 0, 0);
    ParallelFor(mfi.validbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { u(i, j, k) = fine(i, j, k) = 1; });
    ParallelDescriptor::Send(levels[0][mfi].dataPtr(), 10, 0, 0);
  }
  for (MFIter mfi(state); mfi.isValid(); ++mfi) {
    auto u = state.array(mfi);
    sum += u(0, 0, 0);
    ParallelFor(mfi.validbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { u(i, j, k) = 2; });
    Gpu::streamSynchronize();
    ParallelDescriptor::Send(state[mfi].dataPtr(), 10, 0, 0);
  }
  return sum;
}
