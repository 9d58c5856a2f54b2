// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix}
// RUN: %{works}
#include "device_test.h"
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>

struct Exchange {
  int rate = 7;

  void convert(int *purse) const {
    // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'rate' through 'this'{{.*}}[gpu-this-capture]
    thrust::for_each_n(thrust::device, purse, 8, [=] __host__ __device__(int &coins) { coins *= rate; });
  }
};

int main() try {
  int *purse = managed<int>(8);
  purse[7] = 3;
  Exchange desk;
  desk.convert(purse);
  finish();
  return expect(purse[7], 21);
} catch (const thrust::system_error &error) {
  // BEFORE: cudaErrorIllegalAddress
  std::puts(error.what());
  return 2;
}
