// RUN: %check %s -- %cuda
#include <cuda_runtime.h>

extern "C" int HYPRE_StructVectorSetBoxValues(void *vector, int *low, int *high, double *values);
__global__ void fill(double *values) { values[threadIdx.x] = 1; }

void inDefaultStream(void *vector, int *low, int *high) {
  double *values;
  cudaMalloc(&values, 256);
  fill<<<1, 32>>>(values);
  HYPRE_StructVectorSetBoxValues(vector, low, high, values);
}

void inOwnStream(void *vector, int *low, int *high) {
  double *values;
  cudaStream_t stream;
  cudaMalloc(&values, 256);
  cudaStreamCreate(&stream);
  fill<<<1, 32, 0, stream>>>(values);
  // CHECK: :[[@LINE+1]]:3: warning: 'HYPRE_StructVectorSetBoxValues' reads 'values' while a queued kernel may still be writing it
  HYPRE_StructVectorSetBoxValues(vector, low, high, values);
}
