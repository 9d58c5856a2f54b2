// Each of these fixes would break a build, change a result or hide the bug.
// RUN: %check-no-fix %s -- %cuda
// RUN: %check-no-fix --tool %s -- %cuda
#include <cuda_runtime.h>
#include <thrust/device_vector.h>
#include <thrust/transform.h>

template <class F> __global__ void each(F f) { f(threadIdx.x); }

bool failed() { return cudaGetLastError() != cudaSuccess; }
void runtime(double *u) {
  each<<<1, 4>>>([=] __host__ __device__(int i) { u[i] = failed(); });
  // CHECK: :[[@LINE-1]]:58: warning: device code calls 'failed'{{.*}}[gpu-host-call]
  // CHECK: note: no automatic fix: 'failed' makes a call that may not work on the device
}

// With a CPU back end, a lambda for the device alone would do nothing.
void generic(thrust::device_vector<double> &v) {
  thrust::transform(v.begin(), v.end(), v.begin(), [](auto x) { return x * x; });
  // CHECK: :[[@LINE-1]]:52: warning: nvcc rejects a kernel lambda with no device marker
  // CHECK: note: no automatic fix: with a marker, the lambda would break another of nvcc's rules
}

int made;
struct Species {
  int id;
  Species() : id(made++) {}
};
__device__ double table[4];

struct Weights {
  const double *values;
};
static Weights weights{table};
void weigh(double *u) {
  each<<<1, 4>>>([=] __host__ __device__(int i) { u[i] = weights.values[i]; });
  // CHECK: :[[@LINE-1]]:58: warning: code on the device uses 'weights'{{.*}}[gpu-host-memory]
  // CHECK: note: no automatic fix: 'weights.values' leads to host memory, so a copy would only hide the bug
  // CHECK: :[[@LINE-3]]:66: warning: code on the device reaches host memory through 'weights.values'
}

struct Model {
  Species species[2];
  double *row = table;
  void count(double *u) {
    each<<<1, 2>>>([=] __device__(int i) { u[i] = species[i].id; });
    // CHECK: :[[@LINE-1]]:51: warning: kernel reads member 'species'{{.*}}[gpu-this-capture]
    // CHECK: note: no automatic fix: 'species' cannot be copied without effects
  }
  void fill() {
    each<<<1, 4>>>([=] __device__(int i) { row[i] = 0; });
    // CHECK: :[[@LINE-1]]:44: warning: kernel reads member 'row'{{.*}}[gpu-this-capture]
    // CHECK: note: no automatic fix: 'row' leads to host memory, so a copy would only hide the bug
  }
};

int lane(int i) { return i % warpSize; }
void lanes(int *to) {
  each<<<1, 4>>>([=] __host__ __device__(int i) { to[i] = lane(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls 'lane'
  // CHECK: note: no automatic fix: 'lane' uses a variable that only the device has
}
