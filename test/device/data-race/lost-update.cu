// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix-notes}
// RUN: %{works}
#include "device_test.h"

__global__ void addUp(int *total) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  // FINDING: :[[@LINE+1]]:{{.*}} warning: threads {{.*}} both update 'total[0]'{{.*}}[gpu-data-race]
  total[0] += i;
}

int main() {
  int *total = deviceOnly<int>();
  addUp<<<8, 128>>>(total);
  // BEFORE: wrong result
  return expect(fetch(total), 1023 * 1024 / 2);
}
