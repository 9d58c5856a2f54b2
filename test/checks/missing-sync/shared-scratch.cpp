// RUN: gpu-tidy --no-cache --whole-program=false --unjudged --checks=-*,gpu-missing-sync %s -- %amrex 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning: --implicit-check-not='unjudged order'
#include <AMReX_MultiFab.H>
using namespace amrex;

void smooth(const Box &box, const Array4<Real> &t, const Array4<Real> &u) {
  // CHECK: :[[@LINE+1]]:{{.*}} unjudged order of work: passes on several streams fill this memory
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { t(i, j, k) = u(i, j, k); });
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { u(i, j, k) = t(i + 1, j, k); });
}

void shared(MultiFab &state, const Box &domain) {
  FArrayBox scratch(domain, 1);
  for (MFIter it(state); it.isValid(); ++it)
    smooth(it.validbox(), scratch.array(), state.array(it));
}
