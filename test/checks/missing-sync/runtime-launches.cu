// RUN: gpu-tidy --no-cache --whole-program=false --unjudged --checks=-*,gpu-missing-sync %s -- %cuda > %t 2>&1 || true
// RUN: grep -v 'unjudged' %t | FileCheck %s --implicit-check-not=warning:
// RUN: FileCheck %s --check-prefix=OPEN --implicit-check-not='unjudged order' < %t
#include <cuda_runtime.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>

__global__ void fill(int *to, const int *from) { to[threadIdx.x] = from[0]; }

int *managed() {
  int *made;
  cudaMallocManaged(&made, 128);
  return made;
}

int byArray() {
  int *a = managed(), *b = managed();
  void *arguments[] = {&a, (void *)&b};
  cudaLaunchKernel((void *)fill, 1, 32, arguments, 0, 0);
  const int onlyRead = b[0];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'a' while a queued kernel
  return onlyRead + a[0];
}

int waitsForItsStream() {
  int *a = managed(), *b = managed();
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  void *arguments[] = {&a, &b};
  cudaLaunchCooperativeKernel((void *)fill, 1, 32, arguments, 0, stream);
  cudaStreamSynchronize(stream);
  return a[0];
}

int pointerChangesBeforeLaunch() {
  int *first = managed(), *a = first, *b = managed();
  void *arguments[] = {&a, &b};
  a = managed();
  cudaLaunchKernel((void *)fill, 1, 32, arguments, 0, 0);
  return first[0];
}

int arrayChangesBeforeLaunch() {
  int *a = managed(), *b = managed(), *c = managed();
  void *arguments[] = {&a, &b};
  arguments[0] = &c;
  cudaLaunchKernel((void *)fill, 1, 32, arguments, 0, 0);
  // OPEN: :[[@LINE+1]]:{{.*}} unjudged order of work
  return a[0];
}

void arrayOfCaller(void **arguments) {
  // OPEN: :[[@LINE+1]]:{{.*}} it is not followed what this launch gives its kernel
  cudaLaunchKernel((void *)fill, 1, 32, arguments, 0, 0);
}

int byConfiguration(const cudaLaunchConfig_t &configuration) {
  int *a = managed(), *b = managed();
  cudaLaunchKernelEx(&configuration, fill, a, b);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'a' while a queued kernel
  return a[0];
}

int afterFill() {
  int *a = managed();
  cudaMemset(a, 1, 128);
  // OPEN: :[[@LINE+1]]:{{.*}} 'cudaMemset' runs before it
  return a[0];
}

int afterPeerCopy() {
  int *a = managed(), *b = managed();
  cudaMemcpyPeerAsync(a, 0, b, 1, 128);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'a' while a queued copy
  return a[0];
}

int afterAlgorithms() {
  int *a = managed(), *b = managed();
  thrust::fill(thrust::device, a, a + 32, 1);
  const int waitedFor = a[0];
  thrust::fill(thrust::cuda::par_nosync, b, b + 32, 1);
  // OPEN: :[[@LINE+1]]:{{.*}} the library call before it may return before it is done
  return waitedFor + b[0];
}

void captured(cudaStream_t stream, cudaGraph_t &graph) {
  int *a = managed(), *b = managed();
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  fill<<<1, 32, 0, stream>>>(a, b);
  // OPEN: :[[@LINE+1]]:{{.*}} may only have been put in a graph
  b[0] = 1;
  cudaStreamEndCapture(stream, &graph);
  int *c = managed(), *d = managed();
  fill<<<1, 32, 0, stream>>>(c, d);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host writes 'c' while a queued kernel
  c[0] = 1;
}

int replayed(cudaGraphExec_t graph, const int *result) {
  // OPEN: :[[@LINE+1]]:{{.*}} what the work of a graph uses is not followed
  cudaGraphLaunch(graph, 0);
  return result[0];
}
