// RUN: %check %s -- %cuda-pch
#include <cuda_runtime.h>

__global__ void fill(int *to) { to[threadIdx.x] = 1; }

void refilled(int *device, cudaStream_t stream) {
  int *staged;
  cudaMallocHost(&staged, 4);
  for (int pass = 0; pass < 4; ++pass) {
    // CHECK: :[[@LINE+1]]:5: warning: 'staged' is overwritten while a queued copy may still be using it [gpu-use-after-free]
    *staged = pass;
    cudaMemcpyAsync(device, staged, 4, cudaMemcpyHostToDevice, stream);
  }
}

void launchedAfterFree(int *a) {
  cudaFree(a);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel uses the memory of 'a', which has been released
  fill<<<1, 32>>>(a);
  // CHECK: :[[@LINE-3]]:3: note: it is released here
}

void slotForEachPass(int *device, cudaStream_t stream) {
  int *slots, pageable = 0;
  cudaMallocHost(&slots, 16);
  for (int pass = 0; pass < 4; ++pass) {
    slots[pass] = pageable = pass;
    cudaMemcpyAsync(device, slots + pass, 4, cudaMemcpyHostToDevice, stream);
    cudaMemcpyAsync(device, &pageable, 4, cudaMemcpyHostToDevice, stream);
  }
}

int *next();
void allocatedAgain(int *a, bool grows) {
  if (grows) {
    cudaFree(a);
    cudaMalloc(&a, 256);
  }
  fill<<<1, 32>>>(a);
  cudaFree(a);
  for (int pass = 0; pass < 4; ++pass) {
    int *b = next();
    fill<<<1, 32>>>(b);
    cudaFree(b);
  }
}

void freedInTheFirstPass() {
  int *a;
  cudaMalloc(&a, 128);
  for (int pass = 0; pass < 4; ++pass) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel uses the memory of 'a', which has been released
    fill<<<1, 32>>>(a);
    cudaFree(a);
  }
}

struct Buffer {
  Buffer() { cudaMalloc(&data, 128); }
  ~Buffer() { if (data) cudaFree(data); }
  int *data;
};
struct Counted {
  Counted() : owners(new int(2)) { cudaMalloc(&data, 128); }
  ~Counted() { if (--*owners == 0) cudaFree(data); }
  int *data, *owners;
};
void ownersGone() {
  int *a, *b;
  {
    Buffer own;
    Counted shared;
    a = own.data, b = shared.data;
  }
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel uses the memory of 'data', which has been released
  fill<<<1, 32>>>(a);
  fill<<<1, 32>>>(b);
}

void freedInOrder(cudaStream_t unknown) {
  cudaStream_t first, second;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  int *own, *other, *elsewhere;
  cudaMallocAsync(&own, 128, first);
  cudaMallocAsync(&other, 128, first);
  cudaMallocAsync(&elsewhere, 128, first);
  fill<<<1, 32, 0, first>>>(own);
  fill<<<1, 32, 0, first>>>(other);
  fill<<<1, 32, 0, first>>>(elsewhere);
  cudaFreeAsync(own, first);
  // CHECK: :[[@LINE+1]]:3: warning: 'other' is released while a queued kernel may still be using it
  cudaFreeAsync(other, second);
  cudaFreeAsync(elsewhere, unknown);
}
