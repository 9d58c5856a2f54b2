// OpenMP and OpenACC move code and pointers to the device.
// RUN: %check %s -- %cuda-pch
#include <cuda_runtime.h>

__global__ void fill(float *values) { values[threadIdx.x] = 1; }

void loopOnDevice(int n) {
  float *values;
  cudaMalloc(&values, n * sizeof(float));
#pragma omp target teams distribute parallel for is_device_ptr(values)
  for (int i = 0; i < n; ++i) values[i] = 0;
}

void deviceAddress(int n) {
  float *values = new float[n];
#pragma acc data copy(values[0 : n])
#pragma acc host_data use_device(values)
  fill<<<1, 32>>>(values);
}

void loopOnHost(int n) {
  float *values;
  cudaMalloc(&values, n * sizeof(float));
#pragma omp parallel for
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory through 'values'
  for (int i = 0; i < n; ++i) values[i] = 0;
}
