// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"
#include <new>

struct Brake {
  __host__ __device__ virtual int force() const { return 1; }
};
struct DiscBrake : Brake {
  int pads = 4;
  __host__ __device__ int force() const override { return 10 * pads; }
};

#ifdef REMEDY
__global__ void build(DiscBrake *where) { new (where) DiscBrake; }
#endif

__global__ void halt(const Brake *brake, int *out) {
  // FINDING: :[[@LINE+1]]:{{.*}} warning: virtual call to 'force' on the device goes through an object built on the host{{.*}}[gpu-virtual-call]
  *out = brake->force();
}

int main() {
  int *out = managed<int>();
  DiscBrake *brake = nullptr;
  check(cudaMalloc(&brake, sizeof(DiscBrake)));
#ifdef REMEDY
  build<<<1, 1>>>(brake);
#else
  DiscBrake model;
  check(cudaMemcpy(brake, &model, sizeof model, cudaMemcpyHostToDevice));
#endif
  halt<<<1, 1>>>(brake, out);
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(*out, 40);
}
