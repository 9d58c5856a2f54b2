// RUN: %{flagged}
// RUN: %{fails-sanitizer}
// RUN: %{remedy}
// RUN: %{works-sanitizer}
#include "device_test.h"

__global__ void number(int *seat, int seats) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef REMEDY
  if (i >= seats)
    return;
#endif
  // FINDING: :[[@LINE+1]]:{{.*}} warning: index i is 300 at blockIdx.x = 2, threadIdx.x = 44, outside 'seat'{{.*}}[gpu-index-range]
  seat[i] = i;
}

int main() {
  const int seats = 300;
  int *seat = nullptr;
  check(cudaMalloc(&seat, seats * sizeof(int)));
  number<<<(seats + 127) / 128, 128>>>(seat, seats);
  // BEFORE: Invalid __global__ write of size 4
  finish();
  int last = 0;
  check(cudaMemcpy(&last, seat + seats - 1, sizeof(int), cudaMemcpyDeviceToHost));
  return expect(last, seats - 1);
}
