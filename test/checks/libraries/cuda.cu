// RUN: %check %s -- %cuda-pch
#include <cuda_runtime.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/host_vector.h>

template <class Body> __global__ void apply(Body body) { body(threadIdx.x); }

struct Solver {
  double dt;

  void launch(double *u) {
    apply<<<1, 8>>>([=] __device__(int i) { u[i] = dt; });
    // CHECK: :[[@LINE-1]]:52: warning: kernel reads member 'dt' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
    // CHECK: :[[@LINE-2]]:5: note: launched on the device by 'apply' here
    apply<<<1, 8>>>([=, *this] __device__(int i) { u[i] = dt; });
  }

  void algorithms(thrust::device_vector<double> &device, thrust::host_vector<double> &host) {
    thrust::for_each(device.begin(), device.end(), [=] __device__(double &x) { x = dt; });
    // CHECK: :[[@LINE-1]]:84: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    thrust::for_each(host.begin(), host.end(), [=] __host__ __device__(double &x) { x = dt; });
    thrust::for_each(thrust::host, host.data(), host.data() + 1, [&](double &x) { x = dt; });
  }
};

__global__ void add(double *device, const double *managed, const double *pinned, const double *stack) {
  *device = *managed + *pinned;
  *device += *stack;
  // CHECK: :[[@LINE-1]]:15: warning: code on the device reaches host memory through 'stack' [gpu-host-memory]
  // CHECK: :[[@LINE+8]]:3: note: launched on the device by 'add' here
  // CHECK: :[[@LINE+3]]:38: note: 'local' is on the host's stack
}
double memory() {
  double *device, *managed, *pinned, local = 1;
  cudaMalloc(&device, sizeof(double));
  cudaMallocManaged(&managed, sizeof(double));
  cudaMallocHost(&pinned, sizeof(double));
  add<<<1, 1>>>(device, managed, pinned, &local);
  return *managed + *pinned + *device;
  // CHECK: :[[@LINE-1]]:32: warning: code on the host reaches device memory through 'device' [gpu-host-memory]
}

__global__ void count(int &total) {
  ++total;
  // CHECK: :[[@LINE-1]]:5: warning: kernel uses reference 'total'{{.*}}[gpu-reference-capture]
}
void referenceParameter() {
  int total = 0;
  count<<<1, 1>>>(total);
}
