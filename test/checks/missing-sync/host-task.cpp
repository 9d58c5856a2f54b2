// RUN: gpu-tidy --no-cache --whole-program=false --unjudged --checks=-*,gpu-missing-sync %s -- %sycl 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
#include <sycl/sycl.hpp>

void report(sycl::queue &q, float *shared, float *out) {
  q.fill(shared, 1.0f, 8);
  // CHECK: :[[@LINE+1]]:{{.*}} remark: unjudged order of work: what a task on the host uses is not followed
  q.submit([&](sycl::handler &h) { h.host_task([=] { *out = shared[0]; }); });
}
