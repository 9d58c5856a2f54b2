// RUN: gpu-tidy --no-cache --whole-program=false --unjudged --checks=-*,gpu-missing-sync,gpu-use-after-free %s -- %cuda > %t 2>&1 || true
// RUN: grep -v 'unjudged' %t | FileCheck %s --implicit-check-not=warning:
// RUN: FileCheck %s --check-prefix=OPEN --implicit-check-not='unjudged order' < %t
#include <cuda_runtime.h>
#include <iostream>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>

extern "C" int cublasIscal(int n, const int *factor, int *values);
__global__ void fill(int *to) { to[threadIdx.x] = 1; }

int *filled() {
  int *a;
  cudaMallocManaged(&a, 128);
  fill<<<1, 32>>>(a);
  return a;
}

int afterAlgorithm() {
  int *a = filled();
  const int sum = thrust::reduce(thrust::device, a, a + 32);
  // OPEN: :[[@LINE+1]]:{{.*}} unjudged order of work: 'reduce' runs before it
  return sum + a[0];
}

int afterElement(thrust::device_vector<int> &v) {
  int *a = filled();
  const int first = v[0];
  // OPEN: :[[@LINE+1]]:{{.*}} unjudged order of work: 'operator[]' runs before it
  return first + a[0];
}

int afterDownload(thrust::device_vector<int> &v, thrust::host_vector<int> &h) {
  int *a = filled();
  h = v;
  // OPEN: :[[@LINE+1]]:{{.*}} unjudged order of work: 'operator=' runs before it
  return a[0];
}

int afterRelease(int n) {
  int *a;
  {
    thrust::device_vector<int> scratch(n);
    a = filled();
  }
  // OPEN: :[[@LINE+1]]:{{.*}} unjudged order of work: code that is not seen runs before it
  return a[0];
}

int afterCopyOnDevice(int *to, const int *from) {
  int *a = filled();
  cudaMemcpy(to, from, 128, cudaMemcpyDeviceToDevice);
  // OPEN: :[[@LINE+1]]:{{.*}} unjudged order of work: 'cudaMemcpy' runs before it
  return a[0];
}

int afterLibrarysKernel(int factor) {
  int *a;
  cudaMallocManaged(&a, 128);
  cublasIscal(32, &factor, a);
  // OPEN: :[[@LINE+1]]:{{.*}} unjudged order of work: the library call before it may return before it is done
  return a[0];
}

int afterQuery(int device) {
  int *a = filled();
  cudaGetDevice(&device);
  std::cout << a;
  // CHECK: :[[@LINE+1]]:10: warning: the host reads 'a' while a queued kernel may still be writing it
  return a[0];
}

void vectorIsGone() {
  int *p;
  {
    thrust::device_vector<int> v(32);
    p = thrust::raw_pointer_cast(v.data());
    fill<<<1, 32>>>(p);
  }
  // CHECK: :[[@LINE+1]]:3: warning: this kernel uses the memory of 'v', which has been released
  fill<<<1, 32>>>(p);
}

void vectorIsKept(thrust::device_vector<int> &kept) {
  int *p;
  {
    thrust::device_vector<int> v(32);
    p = v.data().get();
    kept.swap(v);
  }
  fill<<<1, 32>>>(p);
}
