// Pointers that reach a kernel through a device variable.
// RUN: %check %s -- %cuda
#include <cuda_runtime.h>

struct Law {
  __host__ __device__ virtual int apply() const { return 1; }
};
struct Table {
  const float *values;
};

__device__ Law *law;
__constant__ Table onHost, onDevice;
extern __constant__ Table ofAnyFile;

__global__ void use(float *out) {
  out[0] = law->apply();
  // CHECK: :[[@LINE-1]]:17: warning: virtual call to 'apply' on the device{{.*}}[gpu-virtual-call]
  out[1] = onDevice.values[0] + ofAnyFile.values[0];
  out[2] = onHost.values[0];
  // CHECK: :[[@LINE-1]]:19: warning: code on the device reaches host memory through 'onHost.values'
}

void prepare(float *out) {
  Law built, *copy;
  cudaMalloc(&copy, sizeof built);
  cudaMemcpy(copy, &built, sizeof built, cudaMemcpyHostToDevice);
  cudaMemcpyToSymbol(law, &copy, sizeof copy);

  float local[4] = {}, *allocated;
  cudaMalloc(&allocated, sizeof local);
  const Table wrong{local}, right{allocated};
  cudaMemcpyToSymbol(onHost, &wrong, sizeof wrong);
  cudaMemcpyToSymbol(onDevice, &right, sizeof right);
  cudaMemcpyToSymbol(ofAnyFile, &wrong, sizeof wrong);
  use<<<1, 1>>>(out);
}

__device__ static const float twoPi = 2 * 3.14159265f;
float foldedOnTheHost(float angle) { return angle / twoPi; }
