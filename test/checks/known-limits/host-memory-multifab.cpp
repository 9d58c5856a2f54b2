// Whether the host can read a MultiFab depends on its arena, which is chosen when the program runs.
// XFAIL: *
// RUN: %check %s -- %amrex-pch
#include <AMReX_MultiFab.H>

double corner(const amrex::MultiFab &field, const amrex::MFIter &box) {
  const auto values = field.const_array(box);
  return values(0, 0, 0);
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
}
