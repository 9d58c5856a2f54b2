// RUN: %check %s -- %cuda
#include <cooperative_groups.h>

__global__ void reverse(float *a, bool) {
  const auto block = cooperative_groups::this_thread_block();
  __shared__ float early[128], late[128];
  early[block.thread_rank()] = late[block.thread_rank()] = a[block.thread_rank()];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} 'early[127 - block.thread_rank()]'
  const float first = early[127 - block.thread_rank()];
  block.sync();
  a[block.thread_rank()] = first + late[127 - block.thread_rank()];
}
void launch(float *a) { reverse<<<1, 128>>>(a, true); }
