// RUN: %check-fix %s -- %raja -DRAJA_ENABLE_CUDA
#include <RAJA/RAJA.hpp>

using ProjectPolicy = RAJA::seq_exec;

void fill(int *p) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker
  RAJA::forall<RAJA::cuda_exec<32>>(RAJA::RangeSegment(0, 8), [=](int i) { p[i] = 1; });
  // FIXED: [=] RAJA_HOST_DEVICE (int i) { p[i] = 1; });
  RAJA::forall<RAJA::seq_exec>(RAJA::RangeSegment(0, 8), [=](int i) { p[i] = 2; });
  RAJA::forall<ProjectPolicy>(RAJA::RangeSegment(0, 8), [=](int i) { p[i] = 3; });
}
