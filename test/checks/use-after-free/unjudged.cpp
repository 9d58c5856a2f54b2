// RUN: gpu-tidy --no-cache --whole-program=false --unjudged --checks=-*,gpu-use-after-free %s -- %amrex 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
#include <AMReX_MultiFab.H>
using namespace amrex;

void oneOfAnArray(MultiFab &state) {
  for (MFIter it(state); it.isValid(); ++it) {
    FArrayBox flux[2];
    // CHECK: remark: unjudged order of work: it is not followed whether queued work uses this memory when it is released
    flux[0].resize(it.validbox(), 1);
    const auto to = flux[0].array();
    ParallelFor(it.validbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { to(i, j, k) = i; });
  }
}
