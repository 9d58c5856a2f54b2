// Stores that give a pointer other memory with no assignment to its name.
// RUN: %gpu-tidy --unjudged %s -- %amrex | FileCheck %s --implicit-check-not='remark: unjudged pointer'
#include <AMReX_FArrayBox.H>
#include <algorithm>

using namespace amrex;

void byField(const Box &box, Vector<Real> &host) {
  FArrayBox fab(box, 1);
  Array4<Real> values = fab.array();
  values.p = host.data();
  // CHECK: :[[@LINE+1]]:{{.*}} remark: unjudged pointer or View use: its field 'p' is set
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { values(i, j, k) = 0; });
}

void byFilling(Vector<Real> &host, Gpu::DeviceVector<Real> &device) {
  Real *rows[2];
  std::fill_n(rows, 2, host.data());
  rows[0] = device.data();
  // CHECK: :[[@LINE+1]]:{{.*}} remark: unjudged pointer or View use
  ParallelFor(4, [=] AMREX_GPU_DEVICE(int i) { rows[1][i] = 0; });
}
