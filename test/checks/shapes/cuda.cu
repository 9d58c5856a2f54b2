// One namespace per way of writing CUDA and Thrust code; those with no expectation are correct.
// RUN: %check '--checks=-*,gpu-*,-gpu-lambda-restriction,-gpu-index-range,-gpu-stale-mirror' %s -- %cuda
#include <cuda_runtime.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/for_each.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/execution_policy.h>
#include <cub/device/device_reduce.cuh>
#include <memory>
#include <vector>
#include <string>
#include <iostream>
#include <algorithm>
#define CHECK(x)                                                                                             \
  do {                                                                                                       \
    cudaError_t e = (x);                                                                                     \
    if (e != cudaSuccess) {                                                                                  \
      printf("%s", cudaGetErrorString(e));                                                                   \
      exit(1);                                                                                               \
    }                                                                                                        \
  } while (0)

namespace void_cast {
int f() {
  int *d;
  CHECK(cudaMalloc((void **)&d, 4));
  return *d;
  // CHECK: :[[@LINE-1]]:11: warning: code on the host reaches device memory through 'd' [gpu-host-memory]
}
}

namespace struct_on_device_field_set_on_host {
struct S {
  int *p;
};
void f() {
  S *s;
  cudaMalloc(&s, sizeof(S));
  cudaMalloc(&s->p, 4);
  // CHECK: :[[@LINE-1]]:14: warning: 'cudaMalloc' on the host reaches device memory through '&s->p' [gpu-host-memory]
}
}

namespace deep_copy_patch {
struct S {
  int *p;
};
__global__ void k(S *s) { s->p[0] = 1; }
void f() {
  S h;
  h.p = new int[3];
  S *d;
  int *q;
  cudaMalloc(&q, 12);
  cudaMalloc(&d, sizeof(S));
  cudaMemcpy(d, &h, sizeof(S), cudaMemcpyHostToDevice);
  cudaMemcpy(&d->p, &q, sizeof q, cudaMemcpyHostToDevice);
  k<<<1, 1>>>(d);
}
}

namespace pointer_table_of_host_rows {
__global__ void k(int **t) { t[0][0] = 1; }
// CHECK: :[[@LINE-1]]:30: warning: code on the device reaches host memory through 't[0]' [gpu-host-memory]
void f() {
  int *h[2] = {new int, new int};
  int **d;
  cudaMalloc(&d, 16);
  cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice);
  k<<<1, 1>>>(d);
}
}

namespace device_symbol_as_arg {
__device__ int g[3];
__global__ void k(int *p) { p[0] = 1; }
void f() { k<<<1, 1>>>(g); }
// CHECK: :[[@LINE-1]]:24: warning: code on the host uses 'g', which is in device memory [gpu-host-memory]
}

namespace symbols_ok {
__constant__ float g[3];
__device__ int c;
__managed__ int m;
__global__ void k() { c = g[0] + m + threadIdx.x + warpSize; }
int f() {
  float h[3];
  cudaMemcpyToSymbol(g, h, sizeof g);
  int r;
  cudaMemcpyFromSymbol(&r, c, 4);
  m = 1;
  k<<<1, 1>>>();
  return m + r;
}
}

namespace pinned_ok {
__global__ void k(int *p) { p[0] = 1; }
int f() {
  int *p;
  cudaMallocHost(&p, 4);
  k<<<1, 1>>>(p);
  cudaDeviceSynchronize();
  return *p;
}
}

namespace device_malloc_in_kernel {
__global__ void k() {
  int *p = new int[3];
  p[0] = 1;
  delete[] p;
  int *q = (int *)malloc(4);
  *q = 1;
  free(q);
  __shared__ int s[3];
  s[0] = __shfl_sync(~0u, 1, 0) + min(1, 2) + rsqrtf(2.f);
  __syncthreads();
}
}

namespace ref_param_managed {
struct P {
  int x;
};
__global__ void k(P &p) { p.x = 1; }
void f() {
  P *p;
  cudaMallocManaged(&p, 4);
  k<<<1, 1>>>(*p);
}
}

namespace launch_kernel_api_host {
__global__ void k(int *p) { *p = 1; }
// CHECK: :[[@LINE-1]]:30: warning: code on the device reaches host memory through 'p' [gpu-host-memory]
void f() {
  int x;
  int *p = &x;
  void *args[] = {&p};
  cudaLaunchKernel((void *)k, 1, 1, args, 0, 0);
}
}

namespace variadic_launcher {
template <class K, class... A> void launch(K k, A... a) { k<<<1, 1>>>(a...); }
__global__ void k(int *p) { *p = 1; }
// CHECK: :[[@LINE-1]]:30: warning: code on the device reaches host memory through 'p' [gpu-host-memory]
void f() {
  int x;
  launch(k, &x);
}
}

namespace variadic_launcher_nt {
template <class K, class... A> void launch(K k, A... a) { k<<<1, 1>>>(a...); }
struct A {
  std::vector<int> v;
};
__global__ void k(A a) {}
void f() { launch(k, A{}); }
// CHECK: :[[@LINE-1]]:22: warning: kernel argument 'a' of type 'A' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
}

namespace refcounted_ok {
struct B {
  int *p;
  bool owns;
  B() : owns(true) { cudaMalloc(&p, 4); }
  __host__ __device__ B(const B &o) : p(o.p), owns(false) {}
  ~B() {
    if (owns)
      cudaFree(p);
  }
};
__global__ void k(B b) { *b.p = 1; }
void f() {
  B b;
  k<<<1, 1>>>(b);
}
}

namespace virtual_device_new {
struct B {
  __device__ virtual int g() const { return 1; }
};
__global__ void mk(B **b) { *b = new B; }
__global__ void k(B **b, int *o) { *o = (*b)->g(); }
void f(int *o) {
  B **b;
  cudaMalloc(&b, 8);
  mk<<<1, 1>>>(b);
  k<<<1, 1>>>(b, o);
}
}

namespace virtual_copied_back {
struct B {
  __host__ __device__ virtual int g() const { return 1; }
};
__global__ void mk(B *b) { new (b) B; }
int f() {
  B *d;
  cudaMalloc(&d, sizeof(B));
  mk<<<1, 1>>>(d);
  B *h = (B *)malloc(sizeof(B));
  cudaMemcpy(h, d, sizeof(B), cudaMemcpyDeviceToHost);
  return h->g();
  // CHECK: :[[@LINE-1]]:13: warning: virtual call to 'g' on the host goes through an object built on the device, whose virtual table is invalid here [gpu-virtual-call]
}
}

namespace virtual_managed_table {
struct B {
  __host__ __device__ virtual int g() const { return 1; }
};
__global__ void k(B **t, int *o) { *o = t[0]->g(); }
// CHECK: :[[@LINE-1]]:47: warning: virtual call to 'g' on the device goes through an object built on the host, whose virtual table is invalid here [gpu-virtual-call]
void f(int *o) {
  B **t;
  cudaMallocManaged(&t, 16);
  t[0] = new B;
  k<<<1, 1>>>(t, o);
}
}

namespace virtual_rebuilt {
struct B {
  int x;
  __host__ __device__ virtual int g() const { return x; }
};
__global__ void fix(B *b) {
  B t(*b);
  new (b) B(t);
}
__global__ void k(B *b, int *o) { *o = b->g(); }
void f(int *o) {
  B h, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, cudaMemcpyHostToDevice);
  fix<<<1, 1>>>(d);
  k<<<1, 1>>>(d, o);
}
}

namespace arch_branch {
int h();
__host__ __device__ int g() {
#ifdef __CUDA_ARCH__
  return 1;
#else
  return h();
#endif
}
__global__ void k(int *o) { *o = g(); }
}

namespace hd_template_host_only {
struct H {
  int g() const { return 1; }
};
template <class T> __host__ __device__ int u(T t) { return t.g(); }
int f() { return u(H{}); }
}

namespace thrust_device_policy_host_vector {
void f() {
  thrust::host_vector<int> h(3);
  thrust::sort(thrust::device, h.begin(), h.end());
  // CHECK: :[[@LINE-1]]:34: warning: 'sort' on the device reaches host memory through 'h.begin()' [gpu-host-memory]
}
}

namespace thrust_raw_of_element {
int f() {
  thrust::device_vector<int> d(3);
  int *p = thrust::raw_pointer_cast(&d[0]);
  return p[0];
  // CHECK: :[[@LINE-1]]:10: warning: code on the host reaches device memory through 'p' [gpu-host-memory]
}
}

namespace thrust_copy_ok {
int f() {
  thrust::device_vector<int> d(3);
  std::vector<int> h(3);
  thrust::copy(d.begin(), d.end(), h.begin());
  thrust::copy(h.begin(), h.end(), d.begin());
  thrust::copy(d.begin(), d.end(), h.data());
  std::copy(d.begin(), d.end(), h.begin());
  return d[0] + *d.begin();
}
}

namespace thrust_iterator_host_ptr {
struct F {
  const int *t;
  __host__ __device__ int operator()(int x) const { return t[x]; }
  // CHECK: :[[@LINE-1]]:60: warning: code on the device reaches host memory through 't' [gpu-host-memory]
};
int f(thrust::device_vector<int> &d) {
  int h[3];
  auto it = thrust::make_transform_iterator(d.begin(), F{h});
  return thrust::reduce(it, it + 3);
}
}

namespace thrust_device_ptr_of_host {
void f() {
  int h[3];
  thrust::device_ptr<int> p(h);
  thrust::sort(p, p + 3);
  // CHECK: :[[@LINE-1]]:16: warning: 'sort' on the device reaches host memory through 'p' [gpu-host-memory]
}
}

namespace cub_host_temp {
void f(int *in, int *out) {
  size_t n = 100;
  std::vector<char> t(n);
  cub::DeviceReduce::Sum(t.data(), n, in, out, 3);
  // CHECK: :[[@LINE-1]]:28: warning: 'Sum' on the device reaches host memory through 't.data()' [gpu-host-memory]
}
}

namespace unique_ptr_device_ok {
__global__ void k(int *p) { *p = 1; }
void f() {
  int *r;
  cudaMalloc(&r, 4);
  std::unique_ptr<int, cudaError_t (*)(void *)> p(nullptr, cudaFree);
  p.reset(r);
  k<<<1, 1>>>(p.get());
}
}

namespace unique_ptr_reset_ok {
__global__ void k(int *p) { *p = 1; }
void f() {
  std::shared_ptr<int> p(new int);
  int *r;
  cudaMalloc(&r, 4);
  p.reset(r, cudaFree);
  k<<<1, 1>>>(p.get());
}
}

namespace managed_allocator_ok {
template <class T> struct A {
  using value_type = T;
  T *allocate(size_t n) {
    T *p;
    cudaMallocManaged(&p, n * sizeof(T));
    return p;
  }
  void deallocate(T *p, size_t) { cudaFree(p); }
};
__global__ void k(int *p) { *p = 1; }
void f() {
  std::vector<int, A<int>> v(3);
  k<<<1, 1>>>(v.data());
}
}

namespace swapped_ok {
__global__ void k(int *p) { *p = 1; }
void f() {
  int *a = new int, *b;
  cudaMalloc(&b, 4);
  std::swap(a, b);
  k<<<1, 1>>>(a);
  *b = 1;
}
}

namespace ofstream_write {
void f() {
  char *b;
  cudaMalloc(&b, 4);
  std::cout.write(b, 4);
  // CHECK: :[[@LINE-1]]:19: warning: 'write' on the host reaches device memory through 'b' [gpu-host-memory]
}
}

namespace after_status_check {
int f() {
  int *d;
  if (cudaMalloc(&d, 4) != cudaSuccess)
    return 1;
  return *d;
  // CHECK: :[[@LINE-1]]:11: warning: code on the host reaches device memory through 'd' [gpu-host-memory]
}
}

namespace idle_builder {
struct B {
  __host__ __device__ virtual int g() const { return 1; }
};
__global__ void build(B *b) { new (b) B; }
__global__ void k(B *b, int *o) { *o = b->g(); }
// CHECK: :[[@LINE-1]]:43: warning: virtual call to 'g' on the device goes through an object built on the host, whose virtual table is invalid here [gpu-virtual-call]
void f(int *o) {
  B h, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, &h, sizeof h, cudaMemcpyHostToDevice);
  k<<<1, 1>>>(d, o);
}
}
