// RUN: %check %s -- %cuda-pch
#include <cassert>
#include <cuda_runtime.h>

__global__ void neighbour(float *out) {
  __shared__ float s[257];
  s[threadIdx.x] = out[0];
  // CHECK: :[[@LINE+3]]:22: warning: thread threadIdx.x = 0 reads 's[threadIdx.x + 1]', element 1, which thread threadIdx.x = 1 writes, with no barrier in between; on a GPU either may come first [gpu-barrier]
  // CHECK: :[[@LINE-2]]:3: note: the other thread writes it here
  // CHECK: :[[@LINE+1]]:3: note: put '__syncthreads();' before this statement
  const float next = s[threadIdx.x + 1];
  out[threadIdx.x + 1] = next;
}

__global__ void tree(const float *x, float *out) {
  extern __shared__ float s[];
  const int t = threadIdx.x;
  s[t] = x[t];
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} reads 's[t + half]'
    if (t < half) s[t] += s[t + half];
  }
}

__global__ void scan(int *x) {
  __shared__ int s[64];
  const int t = threadIdx.x;
  s[t] = x[t];
  for (int step = 1; step < 64; step *= 2) {
    __syncthreads();
    // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} updates 's[t]'{{.*}} reads, with no barrier
    if (t >= step) s[t] += s[t - step];
  }
}

__global__ void product(const float *a, const float *b, float *c, int n) {
  __shared__ float left[16][16], right[16][16];
  const int x = threadIdx.x, y = threadIdx.y;
  float sum = 0;
  for (int tile = 0; tile < n; tile += 16) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} writes 'left[y][x]'{{.*}} reads in the iteration before, with no barrier
    left[y][x] = a[y * n + tile + x];
    // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} writes 'right[y][x]'
    right[y][x] = b[(tile + y) * n + x];
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += left[y][k] * right[k][x];
  }
  c[y * n + x] = sum;
}

__global__ void leader(const int *x, int *out) {
  __shared__ int base;
  if (threadIdx.x == 0) base = x[blockIdx.x];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread threadIdx.x = 1 reads 'base', which thread threadIdx.x = 0 writes,
  out[blockIdx.x * blockDim.x + threadIdx.x] = base;
}

__global__ void twoWarps(int *x) {
  __shared__ int s[64];
  s[threadIdx.x] = x[threadIdx.x];
  __syncwarp();
  // CHECK: :[[@LINE+2]]:{{.*}} warning: thread {{.*}} reads 's[63 - threadIdx.x]'
  // CHECK: :[[@LINE-2]]:3: note: this orders only the threads of one warp
  x[threadIdx.x] = s[63 - threadIdx.x];
}

__global__ void divergent(const int *x, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread threadIdx.x = 0 reaches this barrier and thread threadIdx.x = 16 of its block does not; a GPU may hang, or let them through too early [gpu-barrier]
  if (threadIdx.x < 16) __syncthreads();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: only some threads of a block reach this barrier
  if (x[threadIdx.x] > 0) __syncthreads();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} reaches this barrier
  for (int k = 0; k < threadIdx.x; ++k) __syncthreads();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} reaches this barrier
  for (int k = threadIdx.x; k < 100; k += 64) __syncthreads();
}

// All that follows is right, or may be.

__global__ void uniform(const int *x, int n) {
  assert(threadIdx.x < n);
  if (x[blockIdx.x] > 0) __syncthreads();
  if (threadIdx.x < 64) __syncthreads();
  for (int k = threadIdx.x; k < 128; k += blockDim.x) __syncthreads();
  for (int k = threadIdx.x; k < n; k += blockDim.x) __syncthreads();
  if (__syncthreads_or(x[threadIdx.x])) __syncthreads();
  __shared__ int go;
  if (threadIdx.x == 0) go = x[0];
  __syncthreads();
  if (go) __syncthreads();
  // The hardware does not wait for a thread that has left.
  if (threadIdx.x >= n) return;
  __syncthreads();
}

__device__ void unseen();
#define WAIT

__global__ void ordered(int *x) {
  __shared__ int a[65], b[65], c[65], d[65], same;
  volatile int *warp = d;
  const int t = threadIdx.x;
  a[t] = t;
  unseen();
  b[t] = a[t + 1];
  WAIT;
  c[t] = b[t + 1];
  __syncwarp();
  same = 3;
  warp[t] = c[t ^ 1] + c[t / 32 * 32] + same;
  x[t] = warp[t + 1];
}

__global__ void rightTree(const float *x, float *out) {
  __shared__ float s[64];
  const int t = threadIdx.x;
  s[t] = x[t];
  __syncthreads();
  for (int step = 1; step < 64; step *= 2) {
    if (t % (2 * step) == 0) s[t] += s[t + step];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = s[0];
}

void launch(int *x, float *y, int n) {
  twoWarps<<<1, 64>>>(x);
  divergent<<<1, 64>>>(x, n);
  uniform<<<n, 64>>>(x, n);
  ordered<<<1, 64>>>(x);
  rightTree<<<n, 64>>>(y, y + 64);
}

// No thread is left to reach the barrier.
__global__ void allLeft() {
  if (threadIdx.x < 2) {
    for (int k = 0; k < 3; ++k)
      if (threadIdx.x < 2) return;
    __syncthreads();
  }
}
void launchAllLeft() { allLeft<<<1, 4>>>(); }

__global__ void histogram(const int *key, int *out) {
  __shared__ int bins[64];
  bins[threadIdx.x] = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} with no barrier in between
  atomicAdd(&bins[key[threadIdx.x]], 1);
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}
__global__ void rightHistogram(const int *key, int *out) {
  __shared__ int bins[64];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[key[threadIdx.x]], 1);
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}
void launchHistograms(int *key, int *out) {
  histogram<<<1, 64>>>(key, out);
  rightHistogram<<<1, 64>>>(key, out);
}

// Its launch is not seen, and may have one thread along z.
template <class Body> __global__ void layered(Body body) { body(threadIdx.z); }
void *layeredEntry(int *x) {
  auto body = [=] __device__(int) {
    __shared__ int s[64];
    s[threadIdx.x] = 0;
    s[threadIdx.x] += x[0];
  };
  return (void *)&layered<decltype(body)>;
}

__device__ float warpSum(float x) {
  for (int step = 16; step > 0; step /= 2) x += __shfl_down_sync(~0u, x, step);
  return x;
}
__device__ float blockSum(float x) {
  __shared__ float parts[32];
  x = warpSum(x);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} with no barrier in between
  if (threadIdx.x % 32 == 0) parts[threadIdx.x / 32] = x;
  __syncthreads();
  return threadIdx.x < blockDim.x / 32 ? parts[threadIdx.x % 32] : 0;
}
__global__ void sumsTwice(float *x) {
  const float first = blockSum(x[threadIdx.x]);
  x[threadIdx.x] = first + blockSum(first);
}
void launchSums(float *x) { sumsTwice<<<1, 256>>>(x); }

// Inside a library's launcher, the shape is that of every caller at once.
namespace mfem {
template <class Body> __global__ void CuKernel2D(Body body) { body(blockIdx.x * blockDim.z + threadIdx.z); }
template <class Body> void CuWrap2D(Body body, int x, int layers) { CuKernel2D<<<1, dim3(x, 1, layers)>>>(body); }
}
struct OneLayer {
  __device__ void operator()(int) const {
    __shared__ int s[64];
    s[threadIdx.x] += 1;
  }
};
template void mfem::CuWrap2D(OneLayer, int, int);

// The address of a reference to an element leads to its row.
__device__ double &elementOf(double *row, int i) { return row[i]; }
__global__ void refilled(double *v, int rows) {
  __shared__ double storage[512];
  double *s = &elementOf(storage, 0);
  for (int row = 0; row < rows; ++row) {
    // CHECK: :[[@LINE+1]]:5: warning: thread {{.*}} writes 's[threadIdx.x]', element 0, which thread {{.*}} reads
    s[threadIdx.x] = v[threadIdx.x];
    __syncthreads();
    v[threadIdx.x] -= s[0];
  }
}
void refill(double *v, int rows) { refilled<<<1, 512>>>(v, rows); }
