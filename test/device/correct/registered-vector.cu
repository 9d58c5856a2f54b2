// The vector's storage is registered, and the kernel gets its device alias.
// RUN: %{silent}
// RUN: %{works}
#include "device_test.h"
#include <vector>

__global__ void age(int *casks) { casks[threadIdx.x] += 1; }

int main() {
  std::vector<int> casks(8, 11);
  int *alias = casks.data();
  check(cudaHostRegister(alias, casks.size() * sizeof(int), cudaHostRegisterMapped));
  check(cudaHostGetDevicePointer(&alias, casks.data(), 0));
  age<<<1, 8>>>(alias);
  finish();
  check(cudaHostUnregister(casks.data()));
  return expect(casks[7], 12);
}
