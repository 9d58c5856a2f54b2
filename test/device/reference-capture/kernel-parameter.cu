// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

__global__ void count(int &total) {
  // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel uses reference 'total', which holds a host address{{.*}}[gpu-reference-capture]
  atomicAdd(&total, 1);
}

int main() {
#ifdef REMEDY
  int &total = *managed<int>();
#else
  int total = 0;
#endif
  count<<<1, 8>>>(total);
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(total, 8);
}
