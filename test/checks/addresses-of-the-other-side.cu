// RUN: %check %s -- %cuda
// RUN: %check --tool %s -- %cuda
#include <cuda_runtime.h>

template <class F> __global__ void each(F f) { f(threadIdx.x); }
__device__ double table[4];
__device__ double *firstRow = table;
struct Parm {
  double density;
};

void shadow() {
  double *row = table;
  each<<<1, 4>>>([=] __device__(int i) { row[i] = 1; });
  // CHECK: :[[@LINE-1]]:42: warning: code on the device reaches host memory through 'row'
  // CHECK: note: 'table' is a device variable, and the host takes the address of its shadow
}

void symbol() {
  double *row;
  cudaGetSymbolAddress((void **)&row, table);
  each<<<1, 4>>>([=] __device__(int i) {
    double *own = table;
    own[i] = row[i] + firstRow[i];
  });
}

void copiedReferent(double *u) {
  Parm *onDevice, *managed;
  cudaMalloc(&onDevice, sizeof(Parm));
  cudaMallocManaged(&managed, sizeof(Parm));
  const Parm &parm = *onDevice, &shared = *managed;
  each<<<1, 4>>>([=] __device__(int i) { u[i] = parm.density; });
  // CHECK: :[[@LINE-1]]:49: warning: code on the host reaches device memory through 'parm'
  // CHECK: :[[@LINE-2]]:49: note: the host copies what a captured reference refers to; capture a pointer to it
  each<<<1, 4>>>([=] __device__(int i) { u[i] = onDevice->density + shared.density; });
}

__host__ __device__ double *rowOf() { return table; }

void throughGetter() {
  double *row = rowOf();
  each<<<1, 4>>>([=] __device__(int i) { row[i] = rowOf()[i]; });
  // CHECK: :[[@LINE-1]]:42: warning: code on the device reaches host memory through 'row'
}
