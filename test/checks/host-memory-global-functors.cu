// nvcc takes the address of an empty functor to call it, and has none for one on the host.
// RUN: %check %s -- %cuda
#include <cuda_runtime.h>

struct Minmod {
  __host__ __device__ constexpr double operator()(double a) const { return a; }
  __host__ __device__ static double plain(double a) { return a; }
};
constexpr Minmod limiter{};
__device__ constexpr Minmod onDevice{};
__device__ double apply(Minmod f, double a) { return f(a); }

__global__ void called(double *u) { *u = limiter(*u); }
// CHECK: :[[@LINE-1]]:42: warning: code on the device uses 'limiter', which is in host memory

__global__ void fine(double *u) {
  *u = limiter(2.0) + limiter.plain(*u) + apply(limiter, *u) + onDevice(*u);
}
