// Objects that an allocator or a bytewise copy may have put within the device's reach.
// RUN: %check %s -- %cuda-pch
// RUN: not %gpu-tidy --whole-program=false --unjudged %s -- %cuda-pch 2>&1 | FileCheck %s --check-prefix=OPEN
#include <cuda_runtime.h>
#include <string>
#include <vector>

template <class F> __global__ void run(F f) { f(threadIdx.x); }
template <class T> struct Managed {
  using value_type = T;
  T *allocate(size_t n) { T *made; cudaMallocManaged(&made, n * sizeof(T)); return made; }
  void deallocate(T *made, size_t) { cudaFree(made); }
};

struct Patch {
  double u[32];
  void clear() { run<<<1, 32>>>([=] __device__(int i) { u[i] = 0; }); }
  // OPEN: :[[@LINE-1]]:{{.*}} unjudged pointer{{.*}} its type does not show its space
};
struct PlainPatch {
  double u[32];
  void clear() { run<<<1, 32>>>([=] __device__(int i) { u[i] = 0; }); }
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
};
void clearBoth() {
  std::vector<Patch, Managed<Patch>> patches(2);
  std::vector<PlainPatch> plain(2);
  patches[0].clear();
  plain[0].clear();
}

struct Species { float mass; std::string name; };
__global__ void weigh(const Species *all, float *out) { out[threadIdx.x] = all[threadIdx.x].mass; }
void weighAll(const Species *copied, float *out) { weigh<<<1, 32>>>(copied, out); }
