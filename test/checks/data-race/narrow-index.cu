// An index that is kept in a narrow type, and a kernel that is launched through a variable.
// RUN: %check %s -- %cuda-pch
#include <cuda_runtime.h>

__global__ void byLeader(int *count) {
  const short lane = threadIdx.x;
  if (lane == 0) ++*count;
}

__global__ void byAll(int *count) {
  const unsigned char lane = threadIdx.x;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads threadIdx.x = 0 and threadIdx.x = 1 both update
  if (lane < 2) ++*count;
}

__global__ void byLeaderOfAnyBlock(int *count) {
  const short lane = threadIdx.x;
  if (lane == 0) ++*count;
}

template <int Step> __global__ void byEvenBlocks(int *count) {
  if (blockIdx.x % 2 == 0 && threadIdx.x == 0) *count += Step;
}

void run(int *count, int threads) {
  byLeader<<<1, 32>>>(count);
  byAll<<<1, 32>>>(count);
  byLeaderOfAnyBlock<<<1, threads>>>(count);
  auto two = byEvenBlocks<1>;
  two<<<2, 32>>>(count);
}

__global__ void atomicMinOfAll(int *least) { atomicMin(least, int(threadIdx.x)); }

void namedLikeAnAtomic() {
  int *least;
  cudaMalloc(&least, sizeof(int));
  atomicMinOfAll<<<1, 32>>>(least);
}
