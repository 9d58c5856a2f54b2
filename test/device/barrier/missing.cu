// The second warp has far more to do, so the first reads its slots before they are filled.
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fails-racecheck}
// RUN: %{fix-notes}
// RUN: %{works}
// RUN: %{works-racecheck}
#include "device_test.h"

__host__ __device__ unsigned scramble(int rounds) {
  unsigned state = 1;
  for (int k = 0; k < rounds; ++k)
    state = state * 1664525u + (state >> 7) + 1;
  return state;
}

__global__ void reverse(unsigned *out, int rounds) {
  __shared__ unsigned slot[64];
  const int t = threadIdx.x;
  slot[t] = 0;
  __syncthreads();
  slot[t] = scramble(t / 32 * rounds);
  // FINDING: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} reads 'slot[63 - t]'{{.*}} with no barrier in between{{.*}}[gpu-barrier]
  out[t] = slot[63 - t];
}

int main() {
  unsigned *out = deviceOnly<unsigned>(64);
  reverse<<<1, 64>>>(out, 10000);
  // BEFORE: wrong result: 0,
  // RACECHECK: Race reported between
  return expect(fetch(out), scramble(10000));
}
