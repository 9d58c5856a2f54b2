// The last warp has the least to add, so it refills its part of the tile before the first warp has read that far.
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fails-racecheck}
// RUN: %{fix-notes}
// RUN: %{works}
// RUN: %{works-racecheck}
#include "device_test.h"

constexpr int threads = 1024;

__global__ void suffixSums(int *out, int tiles) {
  __shared__ int tile[threads];
  const int t = threadIdx.x;
  int sum = 0;
  for (int number = 0; number < tiles; ++number) {
    // FINDING: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} writes 'tile[t]'{{.*}} reads in the iteration before{{.*}}[gpu-barrier]
    tile[t] = number + t;
    __syncthreads();
    for (int k = t; k < threads; ++k)
      sum += tile[k];
  }
  out[t] = sum;
}

int main() {
  int *out = deviceOnly<int>(threads);
  suffixSums<<<1, threads>>>(out, 2);
  // BEFORE: wrong result
  // RACECHECK: Race reported between
  return expect(fetch(out), threads * threads);
}
