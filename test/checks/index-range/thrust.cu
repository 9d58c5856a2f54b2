// RUN: %check %s -- %cuda
#include <thrust/device_vector.h>

__global__ void shift(const int *in, int *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i + 1] = in[i + 1];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at 64 * blockIdx.x + threadIdx.x = n - 1, outside 'out', whose extent is n;
}

void launch(int n) {
  thrust::device_vector<int> in(n + 1), out(n);
  shift<<<(n + 63) / 64, 64>>>(in.data().get(), thrust::raw_pointer_cast(out.data()), out.size());
}
