// RUN: %check %s -- %cuda-pch
#include <cuda.h>
#include <cuda_runtime.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/host_vector.h>

template <class Body> __global__ void apply(Body body) { body(threadIdx.x); }

struct Solver {
  double dt;

  void launch(double *u) {
    apply<<<1, 8>>>([=] __device__(int i) { u[i] = dt; });
    // CHECK: :[[@LINE-1]]:52: warning: kernel reads member 'dt' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
    // CHECK: :[[@LINE-2]]:5: note: launched on the device by 'apply' here
    apply<<<1, 8>>>([=, *this] __device__(int i) { u[i] = dt; });
  }

  void algorithms(thrust::device_vector<double> &device, thrust::host_vector<double> &host) {
    thrust::for_each(device.begin(), device.end(), [=] __device__(double &x) { x = dt; });
    // CHECK: :[[@LINE-1]]:84: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    thrust::for_each(host.begin(), host.end(), [=] __host__ __device__(double &x) { x = dt; });
    thrust::for_each(thrust::host, host.data(), host.data() + 1, [&](double &x) { x = dt; });
  }
};

__global__ void add(double *device, const double *managed, const double *pinned, const double *stack) {
  *device = *managed + *pinned;
  *device += *stack;
  // CHECK: :[[@LINE-1]]:15: warning: code on the device reaches host memory through 'stack' [gpu-host-memory]
  // CHECK: :[[@LINE+8]]:3: note: launched on the device by 'add' here
  // CHECK: :[[@LINE+3]]:38: note: 'local' is on the host's stack
}
double memory() {
  double *device, *managed, *pinned, local = 1;
  cudaMalloc(&device, sizeof(double));
  cudaMallocManaged(&managed, sizeof(double));
  cudaMallocHost(&pinned, sizeof(double));
  add<<<1, 1>>>(device, managed, pinned, &local);
  return *managed + *pinned + *device;
  // CHECK: :[[@LINE-1]]:32: warning: code on the host reaches device memory through 'device' [gpu-host-memory]
}

__global__ void count(int &total) {
  ++total;
  // CHECK: :[[@LINE-1]]:5: warning: kernel uses reference 'total'{{.*}}[gpu-reference-capture]
}
void referenceParameter() {
  int total = 0;
  count<<<1, 1>>>(total);
}

__global__ void clear(double *p) { *p = 0; }
// CHECK: :[[@LINE-1]]:{{.*}} on the device reaches host memory through 'p'
void launchWithConfiguration(const cudaLaunchConfig_t &configuration) {
  double *host = new double;
  void *arguments[] = {&host};
  cudaLaunchKernelExC(&configuration, (void *)clear, arguments);
}

double table[8];
__global__ void readRegistered(const double *a, const double *b, const double *c, double *out) { *out = *a + *b + *c; }
struct Staged {
  double *buffer = new double[8];
  void pin() { cudaHostRegister(buffer, 64, 0); }
};
void pin(void *memory) { cuMemHostRegister(memory, 64, 0); }
void registered(Staged &staged, double *out) {
  thrust::host_vector<double> values(8);
  pin(values.data());
  cudaHostRegister(table, sizeof table, 0);
  staged.pin();
  readRegistered<<<1, 1>>>(values.data(), table, staged.buffer, out);
}

double pools(cudaMemPool_t pool, cudaStream_t stream) {
  double *pooled, *alsoPooled, *device;
  cudaMallocFromPoolAsync((void **)&pooled, 8, pool, stream);
  cudaMallocAsync(&alsoPooled, 8, pool, stream);
  cudaMallocAsync(&device, 8, stream);
  cudaStreamSynchronize(stream);
  return *pooled + *alsoPooled + *device;
  // CHECK: :[[@LINE-1]]:{{.*}} on the host reaches device memory through 'device'
}

double driver() {
  CUdeviceptr address;
  cuMemAlloc(&address, 8);
  const double *device = (double *)address;
  return *device;
  // CHECK: :[[@LINE-1]]:{{.*}} on the host reaches device memory through 'device'
}

void directions(cudaMemcpyKind kind) {
  double host[4] = {}, *device, *managed;
  cudaMalloc(&device, 32);
  cudaMallocManaged(&managed, 32);
  cudaMemcpy(device, host, 32, cudaMemcpyHostToDevice);
  cudaMemcpy(host, device, 32, cudaMemcpyDefault);
  cudaMemcpy(host, device, 32, kind);
  cudaMemcpy(managed, device, 32, cudaMemcpyDeviceToHost);
  cudaMemcpy2D(host, 16, device, 16, 16, 2, cudaMemcpyDeviceToHost);
  cudaMemcpy(host, managed, 32, cudaMemcpyDeviceToDevice);
  // CHECK: :[[@LINE-1]]:14: warning: the direction of 'cudaMemcpy' says that 'host' is device memory, but it is host memory [gpu-host-memory]
  cudaMemcpy2D(managed, 16, device, 16, 16, 2, cudaMemcpyHostToDevice);
  // CHECK: :[[@LINE-1]]:29: warning: the direction of 'cudaMemcpy2D' says that 'device' is host memory, but it is device memory [gpu-host-memory]
}

__global__ void staging(float *cards) {
  extern __shared__ char bytes[];
  float *hand = reinterpret_cast<float *>(bytes);
  hand[threadIdx.x] = cards[threadIdx.x];
  // CHECK: :[[@LINE-1]]:{{.*}} outside 'hand', whose extent is 0{{.*}}[gpu-index-range]
}
__global__ void stagingIf(float *cards, bool staged) {
  extern __shared__ float hand[];
  if (staged)
    hand[threadIdx.x] = cards[threadIdx.x];
}
void noSharedMemory(float *cards, bool staged) {
  staging<<<1, 64>>>(cards);
  stagingIf<<<1, 64>>>(cards, false);
  stagingIf<<<1, 64, staged ? 256 : 0>>>(cards, staged);
}
