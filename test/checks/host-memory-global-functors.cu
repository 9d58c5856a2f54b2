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

__device__ double applyThrough(const Minmod &f, double a) { return f(a); }
__global__ void passed(double *u) { *u = applyThrough(limiter, *u); }
// CHECK: :[[@LINE-1]]:55: warning: code on the device uses 'limiter', which is in host memory

// It also picks between two constants by address, unless the result is a constant too.
struct Material {
  double density;
};
constexpr Material steel{7850}, water{1000};
__global__ void chosen(double *u) { *u = (*u > 1 ? steel : water).density; }
// CHECK: :[[@LINE-1]]:52: warning: code on the device uses 'steel', which is in host memory
// CHECK: :[[@LINE-2]]:60: warning: code on the device uses 'water', which is in host memory

__global__ void copied(double *u) {
  const Material constant = *u > 1 ? steel : water;
  Material assigned = steel;
  assigned = water;
  *u = constant.density + assigned.density + (*u > 1 ? steel.density : water.density);
}

__global__ void fine(double *u) {
  *u = limiter(2.0) + limiter.plain(*u) + apply(limiter, *u) + onDevice(*u);
}
