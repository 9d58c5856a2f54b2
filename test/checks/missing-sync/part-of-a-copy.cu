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
