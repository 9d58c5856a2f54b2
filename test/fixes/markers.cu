// Clang turns such a call into an error, and the fix must come all the same.
// RUN: %check-fix --tool %s -- %cuda
#include <cuda_runtime.h>

double density(double x) { return 2 * x; }
// FIXED: {{^}}__host__ __device__ double density(double x)

__global__ void update(double *u) { *u = density(*u); }
// CHECK: :[[@LINE-1]]:42: warning: device code calls 'density'
