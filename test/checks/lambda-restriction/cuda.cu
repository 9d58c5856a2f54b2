// RUN: %check-fix %s -- %cuda-pch
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>

template <class F> __global__ void each(F f) { f(threadIdx.x); }

void unmarked(int *p, thrust::device_vector<int> &d, thrust::host_vector<int> &h) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker
  each<<<1, 8>>>([=](int i) { p[i] = 1; });
  // FIXED: each<<<1, 8>>>([=] __host__ __device__ (int i) { p[i] = 1; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker
  each<<<1, 8>>>([=](auto i) { p[i] = 2; });
  // FIXED: each<<<1, 8>>>([=] __device__ (auto i) { p[i] = 2; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker
  thrust::for_each(d.begin(), d.end(), [](int &x) { x = 3; });
  // FIXED: thrust::for_each(d.begin(), d.end(), [] __host__ __device__ (int &x) { x = 3; });
  thrust::for_each(h.begin(), h.end(), [](int &x) { x = 4; });
}

__global__ void madeOnDevice(int *p) {
  [&](int i) { p[i] = 1; }(threadIdx.x);
}
