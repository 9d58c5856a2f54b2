// RUN: %check %s -- %hip-pch
// RUN: %check --tool %s -- %hip
#include <hip/hip_runtime.h>
#include <vector>

template <class Body> __global__ void apply(Body body) { body(threadIdx.x); }

struct Solver {
  double dt;
  void launch(double *u) {
    apply<<<1, 8>>>([=](int i) { u[i] = dt; });
    // CHECK: :[[@LINE-1]]:41: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
  }
};

__global__ void copy(double *to, const double *from) {
  *to = *from;
  // CHECK: :[[@LINE-1]]:10: warning: code on the device reaches host memory through 'from' [gpu-host-memory]
  // CHECK: :[[@LINE+8]]:22: note: launched on the device by 'copy' here
  // CHECK: :[[@LINE+4]]:36: note: this type keeps its elements in host memory
}
__global__ void take(std::vector<double> values) {}

double memory(std::vector<double> &values) {
  double *device;
  (void)hipMalloc(&device, sizeof(double));
  hipLaunchKernelGGL(copy, 1, 1, 0, 0, device, values.data());
  hipLaunchKernelGGL(take, 1, 1, 0, 0, values);
  // CHECK: :[[@LINE-1]]:40: warning: kernel argument 'values' of type 'std::vector<double>' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
  return *device;
  // CHECK: :[[@LINE-1]]:11: warning: code on the host reaches device memory through 'device' [gpu-host-memory]
}
