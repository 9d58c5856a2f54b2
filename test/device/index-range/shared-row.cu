// One past the end of a row is the start of the next, so there is no error, only a wrong number.
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

__global__ void rises(int *total) {
  __shared__ int height[2][8];
  const int column = threadIdx.x;
  height[0][column] = column;
  height[1][column] = 100;
  __syncthreads();
#ifdef REMEDY
  if (column == 7)
    return;
#endif
  // FINDING: :[[@LINE+1]]:{{.*}} warning: index column + 1 is 8 at threadIdx.x = 7, outside dimension 1 of 'height'{{.*}}[gpu-index-range]
  atomicAdd(total, height[0][column + 1] - height[0][column]);
}

int main() {
  int *total = managed<int>();
  rises<<<1, 8>>>(total);
  finish();
  // BEFORE: wrong result
  return expect(*total, 7);
}
