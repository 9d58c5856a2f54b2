// RUN: %check-fix %s -- %cuda
// RUN: %check-fix --tool %s -- %cuda
#include <cuda_runtime.h>

template <class F> __global__ void each(F f) { f(threadIdx.x); }

void deposit(double *sum) {
  each<<<1, 4>>>([=](int) { atomicAdd(sum, 1.0); });
  // FIXED: each<<<1, 4>>>([=] __device__ (int) { atomicAdd(sum, 1.0); });
  each<<<1, 4>>>([=](int i) { sum[i] = __expf(i); });
  // FIXED: each<<<1, 4>>>([=] __device__ (int i) { sum[i] = __expf(i); });
  each<<<1, 4>>>([=](int i) { sum[i] = sqrt(2.0 * i); });
  // FIXED: each<<<1, 4>>>([=] __host__ __device__ (int i)
}

struct Gas {
  double ratio;
  __device__ double gamma() const { return ratio; }
};
struct Solver {
  Gas m_gas;
  void run(double *u) {
    each<<<1, 4>>>([=] __device__(int i) { u[i] *= m_gas.gamma(); });
    // FIXED: const auto &gas = m_gas;
    // FIXED-NEXT: u[i] *= gas.gamma();
  }
};

void number(int *to) {
  each<<<1, 4>>>([=](int i) { to[i] = blockIdx.x; });
  // FIXED: each<<<1, 4>>>([=] __device__ (int i) { to[i] = blockIdx.x; });
  each<<<1, 4>>>([=](int i) { to[i] = i % warpSize; });
  // FIXED: each<<<1, 4>>>([=] __device__ (int i) { to[i] = i % warpSize; });
}
