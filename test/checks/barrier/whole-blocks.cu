// Tests that look as if they parted a block's threads, and do not.
// RUN: %check %s -- %cuda-pch
#include <cuda_runtime.h>

__global__ void overRow(const int *start, float *out) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x, row = id / 256;
  for (int j = start[row]; j < start[row + 1]; ++j) {
    out[id] += j;
    __syncthreads();
  }
}

__global__ void overHalfRow(const int *start, float *out) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x, row = id / 128;
  for (int j = start[row]; j < start[row + 1]; ++j) {
    out[id] += j;
    // CHECK: :[[@LINE+1]]:5: warning: only some threads of a block reach this barrier
    __syncthreads();
  }
}

__global__ void overPadded(float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    out[i] = 0;
    __syncthreads();
  }
}

__global__ void reverse(const float *in, float *out) {
  if (in != out) out[threadIdx.x] = in[255 - threadIdx.x];
}

void run(const int *start, float *out, int count) {
  overRow<<<4, 256>>>(start, out);
  overHalfRow<<<4, 256>>>(start, out);
  const int n = (count + 255) & ~255;
  overPadded<<<(n + 255) / 256, 256>>>(out, n);
  reverse<<<1, 256>>>(out, out);
}
