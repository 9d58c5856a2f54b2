// RUN: %check %s -- %cuda-pch
#include <cuda_runtime.h>

struct Progress {
  int sum;
  int step;
};

int otherField(const int *from, cudaStream_t stream) {
  Progress *p;
  cudaMallocHost(&p, sizeof(Progress));
  cudaMemcpyAsync(&p->sum, from, sizeof(int), cudaMemcpyDeviceToHost, stream);
  p->step = 3;
  // CHECK: :[[@LINE+1]]:10: warning: the host reads 'p' while a queued copy may still be writing it
  return p->sum;
}

int otherElement(const int *from, cudaStream_t stream) {
  int *p;
  cudaMallocHost(&p, 4 * sizeof(int));
  cudaMemcpyAsync(p, from, 2 * sizeof(int), cudaMemcpyDeviceToHost, stream);
  p[2] = 3;
  // CHECK: :[[@LINE+1]]:10: warning: the host reads 'p' while a queued copy may still be writing it
  return p[1];
}

void secondHalf(int *to, cudaStream_t stream, int n) {
  int *p;
  cudaMallocHost(&p, (2 * n + 1) * sizeof(int));
  cudaMemcpyAsync(to, p, n * sizeof(int), cudaMemcpyHostToDevice, stream);
  for (int i = 0; i < n; ++i) p[n + i] = i;
  int *rest = p + n;
  for (int i = 0; i < n; ++i) rest[i] = i;
  p[2 * n] = 0;
  // CHECK: :[[@LINE+1]]:3: warning: 'p' is overwritten while a queued copy may still be using it
  p[n - 1] = 0;
}

void firstRows(int *to, cudaStream_t stream, int n) {
  int *p;
  cudaMallocHost(&p, 6 * n * sizeof(int));
  cudaMemcpyAsync(to, p, 3 * n * sizeof(int), cudaMemcpyHostToDevice, stream);
  for (int i = 0; i < n; ++i)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: 'p' is overwritten while a queued copy may still be using it
    for (int j = 0; j < 3; ++j) p[3 * i + j] = i;
}

int whole(const int *from, cudaStream_t stream, int n, int at) {
  int *p;
  const size_t bytes = n * sizeof(int);
  cudaMallocHost(&p, bytes);
  cudaMemcpyAsync(p, from, sizeof(int) * n, cudaMemcpyDeviceToHost, stream);
  // CHECK: :[[@LINE+1]]:10: warning: the host reads 'p' while a queued copy may still be writing it
  return p[at];
}

int rows(const int *from, cudaStream_t stream) {
  int *p;
  cudaMallocHost(&p, 128);
  cudaMemcpy2DAsync(p, 16, from, 16, 16, 8, cudaMemcpyDeviceToHost, stream);
  // CHECK: :[[@LINE+1]]:10: warning: the host reads 'p' while a queued copy may still be writing it
  return p[0];
}

__constant__ int table[32];
void symbol(cudaStream_t stream) {
  int *p;
  cudaMallocHost(&p, 128);
  cudaMemcpyToSymbolAsync(table, p, 128, 0, cudaMemcpyHostToDevice, stream);
  // CHECK: :[[@LINE+1]]:3: warning: 'p' is overwritten while a queued copy may still be using it
  p[0] = 1;
}

struct Table {
  int values[4];
  int count;
};
void otherMember(const int *from, cudaStream_t stream) {
  Table *p;
  cudaMallocHost(&p, sizeof(Table));
  cudaMemcpyAsync(p->values, from, 4 * sizeof(int), cudaMemcpyDeviceToHost, stream);
  p->count = 4;
}

void chunkByChunk(int *to, cudaStream_t stream, int n) {
  int *p;
  cudaMallocHost(&p, 4 * n * sizeof(int));
  for (int chunk = 0; chunk < 4; ++chunk) {
    for (int i = 0; i < n; ++i) p[i] = chunk;
    cudaMemcpyAsync(to + chunk * n, p, n * sizeof(int), cudaMemcpyHostToDevice, stream);
    p += n;
  }
}

void halved(int *to, cudaStream_t stream, int n) {
  int *p;
  cudaMallocHost(&p, n * sizeof(int));
  n /= 2;
  cudaMemcpyAsync(to, p, n * sizeof(int), cudaMemcpyHostToDevice, stream);
  for (int i = 0; i < 2 * n; ++i)
    if (i >= n) p[i] = 0;
}

__global__ void count(int *to, int n) {
  const int i = threadIdx.x;
  if (i < n) to[i] = i;
}
int pastTheKernel(int n) {
  int *p;
  cudaMallocManaged(&p, (n + 1) * sizeof(int));
  count<<<1, 32>>>(p, n);
  p[n] = n;
  // CHECK: :[[@LINE+1]]:10: warning: the host reads 'p' while a queued kernel may still be writing it
  return p[n - 1];
}
