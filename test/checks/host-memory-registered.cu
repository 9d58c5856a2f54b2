// A registration raises no alarm and proves nothing: it may be undone, or be another object's.
// RUN: %check %s -- %cuda-pch
// RUN: not %gpu-tidy --whole-program=false --unjudged %s -- %cuda-pch 2>&1 | FileCheck %s --check-prefix=OPEN
#include <cuda_runtime.h>

__global__ void afterUndoing(double *p) { *p = 0; }
// OPEN: :[[@LINE-1]]:{{.*}} unjudged pointer{{.*}} within reach only while it is registered
void undone() {
  double *values = new double[8];
  cudaHostRegister(values, 64, 0);
  cudaHostUnregister(values);
  afterUndoing<<<1, 1>>>(values);
}

__global__ void ofAnother(double *p) { *p = 0; }
// OPEN: :[[@LINE-1]]:{{.*}} unjudged pointer{{.*}} within reach only while it is registered
struct Buffer {
  double *values = new double[8];
  void pin() { cudaHostRegister(values, 64, 0); }
};
void another() {
  Buffer staging, table;
  staging.pin();
  ofAnother<<<1, 1>>>(table.values);
}

__global__ void never(double *p) { *p = 0; }
// CHECK: :[[@LINE-1]]:{{.*}} on the device reaches host memory through 'p'
void unregistered() { never<<<1, 1>>>(new double); }
