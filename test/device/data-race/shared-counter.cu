// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fails-racecheck}
// RUN: %{fix-notes}
// RUN: %{works}
// RUN: %{works-racecheck}
#include "device_test.h"

__global__ void addUp(int *total) {
  __shared__ int sum;
  const int t = threadIdx.x;
  if (t == 0)
    sum = 0;
  __syncthreads();
  // FINDING: :[[@LINE+1]]:{{.*}} warning: threads {{.*}} both update 'sum'{{.*}}[gpu-data-race]
  sum += t;
  __syncthreads();
  if (t == 0)
    *total = sum;
}

int main() {
  int *total = deviceOnly<int>();
  addUp<<<1, 128>>>(total);
  // BEFORE: wrong result
  // RACECHECK: Race reported between
  return expect(fetch(total), 127 * 128 / 2);
}
