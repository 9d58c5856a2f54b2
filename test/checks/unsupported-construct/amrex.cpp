// RUN: %check %s -- %amrex-pch
#include <AMReX_MultiFab.H>

using namespace amrex;

void halve(FArrayBox &fab, const FArrayBox &other, MultiFab &field) {
  fab.copy(other);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'copy' defaults to 'RunOn::Host' only in a CPU build, so a GPU build rejects this call; write 'copy<RunOn::Device>' [gpu-unsupported-construct]
  fab += 1.0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'operator+=' defaults to {{.*}} call it by name, as 'operator+=<RunOn::Device>'
  fab.mult<RunOn::Device>(0.5);
  fab.mult<RunOn::Host>(0.5);
  field.mult(0.5);
#ifndef AMREX_USE_GPU
  fab.mult(0.5);
#endif
}

template <class T> T total(const BaseFab<T> &fab) {
  return fab.sum(0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'sum' defaults to 'RunOn::Host'
}

template <RunOn Where = RunOn::Host> void always(FArrayBox &fab) { fab.setVal<Where>(0.0); }
#ifdef AMREX_USE_GPU
template <RunOn Where = RunOn::Device>
#else
template <RunOn Where = RunOn::Host>
#endif
void either(FArrayBox &fab);

void clear(FArrayBox &fab) {
  always(fab);
  either(fab);
}
