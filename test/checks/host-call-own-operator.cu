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
