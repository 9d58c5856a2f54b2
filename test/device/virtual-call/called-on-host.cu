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

__global__ void build(DiscBrake *where) { new (where) DiscBrake; }

int main() {
  DiscBrake *disc = managed<DiscBrake>();
#ifdef REMEDY
  new (disc) DiscBrake;
#else
  build<<<1, 1>>>(disc);
#endif
  finish();
  const Brake *brake = disc;
  // BEFORE: killed by SIGSEGV
  // FINDING: :[[@LINE+1]]:{{.*}} warning: virtual call to 'force' on the host goes through an object built on the device{{.*}}[gpu-virtual-call]
  return expect(brake->force(), 40);
}
