// The host's branch of NV_IF_TARGET is no device code.
// RUN: %check %s -- %cuda
// RUN: %gpu-tidy --whole-program=false --unjudged %s -- %cuda | FileCheck --check-prefix=OPEN %s
#include <nv/target>

float logOnHost(float x);
__host__ __device__ float logged(float x) {
  NV_IF_TARGET(NV_IS_HOST, (x = logOnHost(x);))
  return x;
}

struct Dual {
  int *onHost, *onDevice;
  __host__ __device__ int &operator[](int i) const {
    NV_IF_ELSE_TARGET(NV_IS_DEVICE, (return onDevice[i];), (return onHost[i];))
    // OPEN: :[[@LINE-1]]:{{.*}} remark: unjudged pointer or View use: this build drops the code in 'NV_IF_ELSE_TARGET'
  }
};

__global__ void fill(Dual values) { values[threadIdx.x] = logged(1); }

void run() {
  Dual values;
  values.onHost = new int[32];
  cudaMalloc(&values.onDevice, 128);
  fill<<<1, 32>>>(values);
}
