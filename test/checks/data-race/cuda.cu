// RUN: %check %s -- %cuda-pch
#include <cuda_runtime.h>

__device__ int launches;
struct Tally { int hits; };

__global__ void unlaunched(const float *x, float *sum, Tally *tally, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  // CHECK: :[[@LINE+2]]:3: warning: threads {{.*}} both update '*sum', element 0,
  // CHECK: note: make the update atomic: atomicAdd(&*sum, x[i])
  *sum += x[i];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads {{.*}} both update 'tally->hits'
  if (x[i] > 0) tally->hits++;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads {{.*}} both update 'launches'
  ++launches;
}

__global__ void least(const float *x, float *best) {
  __shared__ float part[64];
  part[threadIdx.x] = x[blockIdx.x * 64 + threadIdx.x];
  __syncthreads();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads blockIdx.x = 0 and blockIdx.x = 1 both update 'best[0]'
  if (threadIdx.x == 0 && part[0] < best[0]) best[0] = part[0];
}

// A barrier orders a block, and not its neighbour.
__global__ void shift(float *a) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float next = a[i + 1];
  __syncthreads();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread blockIdx.x = 1 writes 'a[i]'
  a[i] = next;
}

__global__ void smooth(float *to, const float *from, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} writes 'to[i]'{{.*}} reads it as 'from[i - 1]'
  if (i > 0 && i < n) to[i] = from[i - 1];
}
void inPlace(float *a, int n) { smooth<<<(n + 255) / 256, 256>>>(a, a, n); }

__global__ void inBlock(int *out) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads threadIdx.x = 0 and threadIdx.x = 1 both update 'count', with
  count += threadIdx.x;
}

// All that follows is right, or may be.

__global__ void oneBlock(float *a) {
  const float next = a[blockIdx.x * blockDim.x + threadIdx.x + 1];
  __syncthreads();
  a[blockIdx.x * blockDim.x + threadIdx.x] = next;
}
void shiftOneBlock(float *a) { oneBlock<<<1, 128>>>(a); }

__global__ void oneThread(float *a, int n) {
  for (int i = 1; i < n; ++i) a[i] += a[i - 1];
}

__global__ void rows(float *a, int width, int pitch, int n) {
  float *row = a + blockIdx.y * pitch;
  for (int x = blockIdx.x * blockDim.x + threadIdx.x; x < width; x += gridDim.x * blockDim.x) row[x] += 1;
}

__global__ void lastBlock(float *part, float *sum, unsigned *ticket) {
  if (threadIdx.x != 0) return;
  part[blockIdx.x] = 1;
  __threadfence();
  if (atomicInc(ticket, gridDim.x) == gridDim.x - 1)
    for (int b = 0; b < gridDim.x; ++b) *sum += part[b];
}

__global__ void sparesAnAtomic(const int *x, int *least) {
  if (x[threadIdx.x] < *least) atomicMin(least, x[threadIdx.x]);
}

__device__ void add(float *to, float x) {
#ifdef SEVERAL_THREADS
  atomicAdd(to, x);
#else
  *to += x;
#endif
}
__global__ void configured(float *sum) { add(sum, threadIdx.x); }

struct Least { double value; int at; };
__global__ void leastOfBlocks(Least *least) {
  __shared__ Least best[1];
  if (threadIdx.x == 0 && best[0].value < least[0].value)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: threads blockIdx.x = 0 and blockIdx.x = 1 both
    least[0] = best[0];
}
void findLeast(Least *least) { leastOfBlocks<<<4, 32>>>(least); }
