// RUN: gpu-tidy --no-cache --whole-program=false --unjudged --checks=-*,gpu-stale-mirror %s -- %mfem 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
#include <mfem.hpp>
#include <mfem/general/forall.hpp>

void accumulate(mfem::Vector &sum) {
  double *to = sum.Write();
  // CHECK: :[[@LINE+1]]:{{.*}} remark: unjudged order of work: it reads old values that were not uploaded
  mfem::forall(sum.Size(), [=] MFEM_HOST_DEVICE(int i) { to[i] += i; });
}
