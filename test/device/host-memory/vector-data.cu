// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"
#include <vector>

int main() {
  int *out = managed<int>(8);
  std::vector<int> prices(8, 11);
#ifdef REMEDY
  int *price = nullptr;
  check(cudaMalloc(&price, 8 * sizeof(int)));
  check(cudaMemcpy(price, prices.data(), 8 * sizeof(int), cudaMemcpyHostToDevice));
#else
  const int *price = prices.data();
#endif
  // FINDING: :[[@LINE+1]]:{{.*}} warning: code on the device reaches host memory through 'price'{{.*}}[gpu-host-memory]
  each<<<1, 8>>>([=] __device__(int i) { out[i] = i * price[i]; });
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(out[7], 77);
}
