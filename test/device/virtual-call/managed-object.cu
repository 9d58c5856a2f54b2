// The device can read the object, but not follow the table that the host's constructor stored.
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

__global__ void halt(const DiscBrake *brake, int *out) {
#ifdef REMEDY
  *out = brake->DiscBrake::force();
#else
  // FINDING: :[[@LINE+1]]:{{.*}} warning: virtual call to 'force' on the device goes through an object built on the host{{.*}}[gpu-virtual-call]
  *out = brake->force();
#endif
}

int main() {
  int *out = managed<int>();
  halt<<<1, 1>>>(new (managed<DiscBrake>()) DiscBrake, out);
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(*out, 40);
}
