// RUN: %check-fix --fix-notes %s -- %cuda-pch
#include <cuda_runtime.h>

__global__ void fill(int *to) { to[threadIdx.x] = 1; }
__global__ void twice(const int *from, int *to) { to[threadIdx.x] = 2 * from[threadIdx.x]; }
void unseen();

int managed() {
  int *a;
  cudaMallocManaged(&a, 128);
  fill<<<1, 32>>>(a);
  if (cudaGetLastError() != cudaSuccess) return 0;
  // CHECK: :[[@LINE+3]]:10: warning: the host reads 'a' while a queued kernel may still be writing it [gpu-missing-sync]
  // CHECK: :[[@LINE-3]]:3: note: the kernel is queued here, and nothing waits for it
  // CHECK: note: wait first: 'cudaDeviceSynchronize()'
  return a[0];
  // FIXED: cudaDeviceSynchronize();
  // FIXED-NEXT: return a[0];
}

void inputOfNextPass(int *out) {
  int *b;
  cudaMallocManaged(&b, 128);
  for (int pass = 0; pass < 4; ++pass) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: the host writes 'b' while a queued kernel may still be reading it
    for (int i = 0; i < 32; ++i) b[i] = pass;
    // CHECK: :[[@LINE+1]]:{{.*}} note: the kernel is queued here, in an earlier pass of the loop
    twice<<<1, 32>>>(b, out);
  }
}

int wrongStream(int *d) {
  int *c;
  cudaStream_t one, other;
  cudaMallocHost(&c, 128);
  cudaStreamCreate(&one), cudaStreamCreate(&other);
  cudaMemcpyAsync(c, d, 128, cudaMemcpyDeviceToHost, one);
  cudaStreamSynchronize(other);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'c' while a queued copy
  return *c;
}

int eventRecordedTooEarly() {
  int *e;
  cudaEvent_t done;
  cudaMallocManaged(&e, 128);
  cudaEventCreate(&done);
  cudaEventRecord(done);
  fill<<<1, 32>>>(e);
  cudaEventSynchronize(done);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'e'
  return e[0];
}

void twoStreams(int *f, int *g) {
  cudaStream_t one, other;
  cudaStreamCreate(&one), cudaStreamCreate(&other);
  fill<<<1, 32, 0, one>>>(f);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel reads 'f' while a queued kernel may still be writing it; nothing orders the two
  twice<<<1, 32, 0, other>>>(f, g);
}

void nonBlocking(int *h, int *host) {
  cudaStream_t apart;
  cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
  fill<<<1, 32, 0, apart>>>(h);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this copy reads 'h'
  cudaMemcpy(host, h, 128, cudaMemcpyDeviceToHost);
}

void orderedStreams(int *a, int *b, int *c) {
  cudaStream_t one, other;
  cudaEvent_t filled;
  cudaStreamCreate(&one), cudaStreamCreate(&other), cudaEventCreate(&filled);
  fill<<<1, 32, 0, one>>>(a);
  cudaEventRecord(filled, one);
  cudaStreamWaitEvent(other, filled);
  twice<<<1, 32, 0, other>>>(a, b);
  fill<<<1, 16, 0, one>>>(c);
  fill<<<1, 16, 0, other>>>(c + 16);
}

int waited(cudaStream_t given, cudaStream_t maybeSame, int *d, bool wanted) {
  int *m, pageable[32];
  cudaMallocManaged(&m, 128);
  fill<<<1, 32, 0, given>>>(m);
  cudaStreamSynchronize(maybeSame);
  int total = m[0];
  fill<<<1, 32>>>(m);
  cudaMemcpy(pageable, d, 128, cudaMemcpyDeviceToHost);
  total += m[0];
  twice<<<1, 32>>>(m, d);
  total += m[0];
  fill<<<1, 32>>>(m);
  if (wanted) cudaDeviceSynchronize();
  total += m[0];
  cudaMemcpyAsync(pageable, d, 128, cudaMemcpyDeviceToHost, given);
  return total + pageable[0];
}

int sharedOut(int half, int n) {
  int *m, total = 0;
  cudaMallocManaged(&m, 4 * n);
  fill<<<1, half>>>(m);
  for (int i = half; i < n; ++i) total += m[i];
  return total;
}

// RUN: not %gpu-tidy --unjudged --checks=-*,gpu-missing-sync %s -- %cuda-pch 2>&1 | FileCheck --check-prefix=OPEN %s
int mayWait() {
  int *m;
  cudaMallocManaged(&m, 128);
  fill<<<1, 32>>>(m);
  unseen();
  // OPEN: :[[@LINE+1]]:10: {{.*}}unjudged order of work: 'unseen' runs before it, and may copy or wait
  return m[0];
}

__global__ void tally(int *count) { atomicAdd_system(count, 1); }
void sharedOnPurpose() {
  int *count;
  cudaMallocManaged(&count, 4);
  tally<<<1, 32>>>(count);
  count[0] = __sync_fetch_and_add(count, 1);
}

__managed__ int total;
__global__ void count() { atomicAdd(&total, 1); }
int managedVariable() {
  count<<<1, 32>>>();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'total' while a queued kernel may still be writing it
  const int early = total;
  cudaDeviceSynchronize();
  return early + total;
}

void streamsInAnArray(int *a, int *b) {
  cudaStream_t streams[2];
  for (int i = 0; i < 2; ++i) cudaStreamCreate(&streams[i]);
  fill<<<1, 32, 0, streams[0]>>>(a);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel reads 'a' while a queued kernel may still be writing it
  twice<<<1, 32, 0, streams[1]>>>(a, b);
}
void oneStreamOfAnArray(int *a, int *b, int which) {
  cudaStream_t streams[2];
  for (int i = 0; i < 2; ++i) cudaStreamCreate(&streams[i]);
  fill<<<1, 32, 0, streams[0]>>>(a);
  twice<<<1, 32, 0, streams[0]>>>(a, b);
  twice<<<1, 32, 0, streams[which]>>>(a, b);
}

// A stream's wait for an event holds up that stream, and not the host.
int streamWaits(bool) {
  int *a;
  cudaStream_t first, second;
  cudaEvent_t done;
  cudaMallocManaged(&a, 128);
  cudaStreamCreate(&first), cudaStreamCreate(&second), cudaEventCreate(&done);
  fill<<<1, 32, 0, first>>>(a);
  cudaEventRecord(done, first);
  cudaStreamWaitEvent(second, done, 0);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'a'
  const int early = a[0];
  cudaStreamSynchronize(second);
  return early + a[1];
}

int twoSlots(const int *first, const int *second) {
  int *slots;
  cudaMallocHost(&slots, 2 * sizeof(int));
  cudaStream_t one, other;
  cudaStreamCreateWithFlags(&one, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  cudaMemcpyAsync(slots, first, sizeof(int), cudaMemcpyDeviceToHost, one);
  cudaMemcpyAsync(slots + 1, second, sizeof(int), cudaMemcpyDeviceToHost, other);
  cudaStreamSynchronize(other);
  return slots[1];
}

int mapped() {
  int *onHost, *onDevice;
  cudaHostAlloc(&onHost, 128, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&onDevice, onHost, 0);
  fill<<<1, 32>>>(onDevice);
  // CHECK: :[[@LINE+1]]:10: warning: the host reads 'onHost' while a queued kernel may still be writing it
  return onHost[0];
}
