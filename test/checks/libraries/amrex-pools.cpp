// A local fab is in the arena that it is made with.
// RUN: %check %s -- %amrex-pch
// RUN: %check %s --prefixes=NONE --option=gpu-host-memory.UnifiedMemory=managed -- %amrex-pch
#include <AMReX_MultiFab.H>
using namespace amrex;

Real inDefaultArena(const Box &box) {
  FArrayBox fab(box, 1);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory
  return fab.array()(0, 0, 0);
}

Real ofMultiFab(const BoxArray &boxes, const DistributionMapping &ranks) {
  MultiFab field(boxes, ranks, 1, 0);
  Real sum = 0;
  for (MFIter each(field); each.isValid(); ++each) {
    const FArrayBox &fab = field[each];
    const auto values = fab.const_array();
    // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory through 'values'
    sum += values(0, 0, 0);
  }
  return sum;
}

Real reachable(const Box &box, const BoxArray &boxes, const DistributionMapping &ranks, Arena *given, Real *memory) {
  FArrayBox pinned(box, 1, The_Pinned_Arena()), chosen(box, 1, given), laid(box, 1, memory), moved(box, 1), later;
  moved.resize(box, 1, The_Pinned_Arena());
  MultiFab field(boxes, ranks, 1, 0, MFInfo().SetArena(The_Pinned_Arena()));
  return pinned.array()(0, 0, 0) + chosen.array()(0, 0, 0) + laid.array()(0, 0, 0) + moved.array()(0, 0, 0) +
         later.array()(0, 0, 0) + field.array(0)(0, 0, 0);
}

#define MY_USE_OMP
void sumOfThreads(const Box &box) {
  FArrayBox sum(box, 1);
#ifdef MY_USE_OMP
  sum.dataPtr()[0] += 1;
#endif
}

void givenItsArenaLater(const BoxArray &boxes, const DistributionMapping &ranks, const Box &box) {
  MultiFab state, pinned;
  state.define(boxes, ranks, 1, 0);
  pinned.define(boxes, ranks, 1, 0, MFInfo().SetArena(The_Pinned_Arena()));
  for (MFIter it(state); it.isValid(); ++it) {
    pinned.array(it)(0, 0, 0) = 1;
    pinned[it].setVal<RunOn::Host>(0);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory
    state.array(it)(0, 0, 0) = 1;
  }
  FArrayBox cleared(box, 1), probed(box, 1);
  cleared.setVal<RunOn::Device>(0);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory through 'cleared'
  cleared.setVal<RunOn::Host>(0);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory through 'probed'
  probed(box.smallEnd()) = 1;
  Gpu::streamSynchronize();
}

#ifdef AMREX_USE_GPU
#define HOST_ARENA The_Pinned_Arena()
#define RUN_ON RunOn::Device
#else
#define HOST_ARENA The_Arena()
#define RUN_ON RunOn::Host
#endif
void pin(FArrayBox &fab) { fab.resize(fab.box(), 1, The_Pinned_Arena()); }

void otherArenaOnGpu(const Box &box) {
  FArrayBox byMacro(box, 1, HOST_ARENA), byHelper(box, 1), byChoice(box, 1), byBranch;
  pin(byHelper);
  byBranch.resize(box, 1
#ifdef AMREX_USE_GPU
                  , The_Pinned_Arena()
#endif
  );
  byMacro(box.smallEnd()) = byHelper(box.smallEnd()) = byBranch(box.smallEnd()) = 1;
  byChoice.setVal<RUN_ON>(0);
  Gpu::streamSynchronize();
}

void needsManagedMemory(const Box &box) {
  FArrayBox fab(box, 1);
  AMREX_ALWAYS_ASSERT(fab.arena()->isHostAccessible());
  fab(box.smallEnd()) = 1;
}

void onlyForCpus(const Box &box) {
  FArrayBox fab(box, 1);
#ifdef AMREX_USE_GPU
  Abort("not ported");
#endif
  fab(box.smallEnd()) = 1;
}
