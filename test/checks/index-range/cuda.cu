// RUN: %check %s --checks=-*,gpu-*,-gpu-data-race,-gpu-barrier -- %cuda-pch
#include <cuda_runtime.h>

#define GLOBAL_INDEX int(blockIdx.x * blockDim.x + threadIdx.x)

__global__ void guarded(float *v, int n) { if (GLOBAL_INDEX < n) v[GLOBAL_INDEX] = 0; }
__global__ void next(float *v, int n) { if (const int i = GLOBAL_INDEX; i < n) v[i] = v[i + 1]; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at 256 * blockIdx.x + threadIdx.x = n - 1, outside 'v', whose extent is n;
__global__ void previous(float *v, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i - 1 < n) v[i - 1] = 0;
  if (i < n) v[i - 1] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i - 1 is -1 at blockIdx.x = 0, threadIdx.x = 0, outside 'v', whose extent is n;
}
__global__ void mayFit(float *v) { v[GLOBAL_INDEX] = 0; }
__global__ void strided(float *v, int n) {
  for (int i = GLOBAL_INDEX; i < n; i += blockDim.x * gridDim.x) v[i] = 0;
  for (int i = GLOBAL_INDEX; i < n; i += blockDim.x * gridDim.x) v[i] -= v[i - 1];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i - 1 is -1 at blockIdx.x = 0, threadIdx.x = 0, steps of i = 0, outside 'v', whose extent is n;
  for (int i = GLOBAL_INDEX; i < n; i += blockDim.x * gridDim.x) v[i] -= v[i + 1];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at 128 * blockIdx.x + threadIdx.x + 4096 * steps of i = n - 1, outside 'v', whose extent is n;
}
__global__ void anyBlock(float *v, int n) { if (const int i = GLOBAL_INDEX; i < n) v[i + 1] = 0; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at block * blockIdx.x + threadIdx.x = n - 1, outside 'v', whose extent is n;

int symbolicSizes(int n, int block) {
  float *v = nullptr, *w = nullptr;
  if (cudaMalloc((void **)&w, 4) != cudaSuccess || cudaMalloc(&v, n * sizeof(float)) != cudaSuccess) return 1;
  const int blocks = (n + 255) / 256;
  guarded<<<blocks, 256>>>(v, n);
  next<<<blocks, 256>>>(v, n);
  previous<<<blocks, 256>>>(v, n);
  mayFit<<<blocks, 256>>>(v);
  strided<<<32, 128>>>(v, n);
  anyBlock<<<(n + block - 1) / block, block>>>(v, n);
  return 0;
}

__global__ void unguarded(float *v) { v[GLOBAL_INDEX] = 0; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: index int(blockIdx.x * blockDim.x + threadIdx.x) is 1024 at blockIdx.x = 4, threadIdx.x = 0, outside 'v', whose extent is 1024;
__global__ void bytesForElements(double *v, int n) { if (GLOBAL_INDEX < n) v[GLOBAL_INDEX] = 0; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: index int(blockIdx.x * blockDim.x + threadIdx.x) is 125 at blockIdx.x = 0, threadIdx.x = 125, outside 'v', whose extent is 125;
__global__ void inclusiveInExactGrid(float *v, int n) { if (GLOBAL_INDEX <= n) v[GLOBAL_INDEX] = 0; }
__global__ void fromSecond(const float *v, float *out) { out[threadIdx.x] = v[int(threadIdx.x) - 1]; }
__global__ void image(float *v, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) v[y * width + x] = 0;
  if (x < width) v[y * width + x] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index y * width + x is 5000 at blockIdx.x = 0, blockIdx.y = 3, threadIdx.x = 0, threadIdx.y = 2, outside 'v', whose extent is 5000;
  if (x < width && y < height) v[(y + 1) * width + x] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index (y + 1) * width + x is 5000 at blockIdx.x = 0, blockIdx.y = 3, threadIdx.x = 0, threadIdx.y = 1, outside 'v', whose extent is 5000;
}

void knownSizes() {
  float *v;
  double *d;
  cudaMallocManaged(&v, 1024 * sizeof(float));
  cudaMalloc(&d, 1000);
  mayFit<<<4, 256>>>(v);
  unguarded<<<1024 / 256 + 1, 256>>>(v);
  bytesForElements<<<4, 256>>>(d, 1000);
  inclusiveInExactGrid<<<4, 256>>>(v, 1024);
  fromSecond<<<1, 32>>>(v + 1, v);
  cudaMalloc(&v, 100 * 50 * sizeof(float));
  dim3 block(16, 16), grid;
  grid.x = 7;
  grid.y = 4;
  image<<<grid, block>>>(v, 100, 50);
}

template <int Size> __global__ void reduce(float *out) {
  __shared__ float part[Size];
  const unsigned t = threadIdx.x;
  part[t] = 1;
  if (Size >= 128 && t < 64) part[t] += part[t + 64];
  for (unsigned half = blockDim.x / 2; half > 0; half >>= 1)
    if (t < half) part[t] += part[t + half];
  part[t % 32] = part[t / 32] + part[t & 63];
  *out = part[t + 1];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index t + 1 is 64 at threadIdx.x = 63, outside 'part', whose extent is 64;
}
__global__ void transpose() {
  __shared__ float tile[8][32];
  tile[threadIdx.y][threadIdx.x] = 0;
  tile[threadIdx.x][threadIdx.y] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index threadIdx.x is 8 at threadIdx.x = 8, outside dimension 0 of 'tile', whose extent is 8;
  float *all = &tile[0][0], *rows = tile[0];
  all[threadIdx.y * 32 + threadIdx.x] = rows[255];
}
__global__ void sizedAtLaunch() {
  extern __shared__ double scratch[];
  scratch[threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index threadIdx.x is 32 at threadIdx.x = 32, outside 'scratch', whose extent is 32;
}
__constant__ float weights[3];
__device__ float weigh(const float *table, int k) { return table[k]; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: index k is 3 at k = 3, outside 'table', whose extent is 3;
__global__ void filter(float *out) {
  for (int k = 0; k < 4; ++k) *out += weigh(weights, k);
}
__global__ void onlyInDevicePass() {
  __shared__ int few[4];
#ifdef __CUDA_ARCH__
  if (threadIdx.x >= 4) return;
#endif
  few[threadIdx.x] = 0;
}
__global__ void throughRuntime() {
  __shared__ int few[4];
  few[threadIdx.x] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index threadIdx.x is 4 at threadIdx.x = 4, outside 'few', whose extent is 4;
}

void fixedArrays(float *out) {
  reduce<64><<<1, 64>>>(out);
  transpose<<<1, dim3(32, 8)>>>();
  sizedAtLaunch<<<1, 64, 64 * sizeof(float)>>>();
  filter<<<1, 1>>>(out);
  onlyInDevicePass<<<1, 64>>>();
  cudaLaunchKernel((void *)throughRuntime, dim3(1), dim3(8), nullptr, 0, nullptr);
}

__global__ void launchedElsewhere(float *v) {
  __shared__ float tile[64];
  tile[threadIdx.x] = v[int(threadIdx.x) - 1];
  if (threadIdx.x + 64 < blockDim.x) tile[threadIdx.x + 64] = 0;
  v[threadIdx.x] = tile[threadIdx.x - 1];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index threadIdx.x - 1 is -1 at threadIdx.x = 0, outside 'tile', whose extent is 64;
}

template <class Body> __global__ void apply(int n, Body body) { if (GLOBAL_INDEX < n) body(GLOBAL_INDEX); }
void lambdas(int n) {
  int *v;
  cudaMalloc(&v, n * sizeof(int));
  apply<<<(n + 63) / 64, 64>>>(n, [=] __device__(int i) { v[i] = 0; });
  apply<<<(n + 63) / 64, 64>>>(n, [=] __device__(int i) { v[i + 1] = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index 64 * blockIdx.x + threadIdx.x + 1 is n at 64 * blockIdx.x + threadIdx.x = n - 1, outside 'v', whose extent is n;
}

__global__ void ceiled(float *v, int n) { if (const int i = GLOBAL_INDEX; i < n) v[i + 1] = 0; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at 256 * blockIdx.x + threadIdx.x = n - 1, outside 'v', whose extent is n;
void gridFromCeil(int n) {
  float *v;
  cudaMalloc(&v, n * sizeof(float));
  ceiled<<<ceil(n / 256.0), 256>>>(v, n);
}

template <class Count> void sizeOfOpenType(Count bytes) {
  float *v;
  cudaMallocManaged((void **)&v, bytes, 1);
  mayFit<<<1, 32>>>(v);
}
