// The argument's destructor frees the memory right after the launch.
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

struct Tray {
  int *slots = nullptr;
  explicit Tray(int count) { cudaMalloc(&slots, count * sizeof(int)); }
  ~Tray() { cudaFree(slots); }
};

#ifdef REMEDY
__global__ void label(int *slots) { slots[threadIdx.x] = 100 + threadIdx.x; }
#else
__global__ void label(Tray tray) { tray.slots[threadIdx.x] = 100 + threadIdx.x; }
#endif

int main() {
  Tray tray(8);
#ifdef REMEDY
  label<<<1, 8>>>(tray.slots);
#else
  // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel argument {{.*}} but it frees memory in its destructor{{.*}}[gpu-non-trivial-argument]
  label<<<1, 8>>>(tray);
#endif
  finish();
  int first = 0;
  // BEFORE: cudaErrorInvalidValue
  check(cudaMemcpy(&first, tray.slots, sizeof first, cudaMemcpyDeviceToHost));
  return expect(first, 100);
}
