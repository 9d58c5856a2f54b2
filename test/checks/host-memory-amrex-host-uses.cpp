// RUN: not %gpu-tidy --unjudged %s -- %amrex | FileCheck %s --implicit-check-not='{{warning:|remark:}}'
#include <AMReX_MultiFab.H>
using namespace amrex;

void download(const Gpu::DeviceVector<Real> &values, Gpu::HostVector<Real> &copy) {
  Gpu::copy(Gpu::deviceToHost, values.begin(), values.end(), copy.begin());
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the direction of 'copy' says that 'values.begin()' is host memory
  Gpu::copy(Gpu::hostToDevice, values.begin(), values.end(), copy.begin());
}

void fillOnHost(MultiFab &state) {
  for (MFIter it(state); it.isValid(); ++it) {
    const auto u = state.array(it);
    // CHECK: :[[@LINE+1]]:{{.*}} remark: unjudged use by the host: it is not seen which pool
    LoopOnCpu(it.validbox(), [&](int i, int j, int k) { u(i, j, k) = 1; });
  }
}
