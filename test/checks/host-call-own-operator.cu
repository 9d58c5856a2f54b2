// CUDA's own `operator<`, as for `__half`, stands in for no other.
// RUN: %check %s -- %cuda
#include <cuda_fp16.h>
#include <thrust/device_vector.h>
#include <thrust/sort.h>

struct Particle {
  double x;
};
bool operator<(Particle a, Particle b) { return a.x < b.x; }

void order(thrust::device_vector<Particle> &all) { thrust::sort(all.begin(), all.end()); }
// CHECK: :[[@LINE-1]]:60: warning: device code calls 'operator<'{{.*}}[gpu-host-call]

// Only keys are compared.
struct Load {
  double mass;
};
bool operator<(Load a, Load b) { return a.mass < b.mass; }
void byKey(thrust::device_vector<int> &keys, thrust::device_vector<Load> &loads) {
  thrust::sort_by_key(keys.begin(), keys.end(), loads.begin());
}

float3 operator+(float3 a, float3 b) { return make_float3(a.x + b.x, a.y + b.y, a.z + b.z); }
double max(double a, double b, double c) { return fmax(a, fmax(b, c)); }
Load min(Load a, Load b) { return a.mass < b.mass ? a : b; }

__host__ __device__ double mix(float3 p, Load load) {
  double sum = (p + p).x;
  // CHECK: :[[@LINE-1]]:19: warning: device code calls 'operator+'{{.*}}[gpu-host-call]
  sum += max(sum, 1.0, 2.0);
  // CHECK: :[[@LINE-1]]:10: warning: device code calls 'max'{{.*}}[gpu-host-call]
  return sum + min(load, load).mass;
  // CHECK: :[[@LINE-1]]:16: warning: device code calls 'min'{{.*}}[gpu-host-call]
}
__global__ void mixed(double *u) { *u = mix({}, {}); }
