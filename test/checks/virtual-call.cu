// RUN: %check %s -- %cuda
// RUN: %check --tool %s -- %cuda
#include <cuda_runtime.h>
#include <new>

// Each case has its own classes, so that one's objects say nothing of another's.
template <int Case> struct Shape {
  __host__ __device__ virtual double area() const { return 0; }
};
template <int Case> struct Square : Shape<Case> {
  double side = 1;
  __host__ __device__ double area() const override { return side * side; }
};

__global__ void ofCopiedBytes(const Shape<1> *shape, double *out) {
  *out = shape->area();
  // CHECK: :[[@LINE-1]]:17: warning: virtual call to 'area' on the device goes through an object built on the host, whose virtual table is invalid here [gpu-virtual-call]
  // CHECK: :[[@LINE+10]]:3: note: launched on the device by 'ofCopiedBytes' here
  // CHECK: :[[@LINE+5]]:13: note: the object is built on the host here
  // CHECK: :[[@LINE+7]]:3: note: 'cudaMemcpy' copies its bytes, with the table's address, here
  // CHECK: :[[@LINE-5]]:17: note: build the object in a kernel, with placement new, or qualify the call with the name of its class
}
void copiedBytes(double *out) {
  Square<1> square;
  Square<1> *copy;
  cudaMalloc(&copy, sizeof square);
  cudaMemcpy(copy, &square, sizeof square, cudaMemcpyHostToDevice);
  ofCopiedBytes<<<1, 1>>>(copy, out);
}

__device__ double measure(const Shape<2> &shape) {
  return shape.area();
  // CHECK: :[[@LINE-1]]:16: warning: virtual call to 'area' on the device goes through an object built on the host, whose virtual table is invalid here [gpu-virtual-call]
  // CHECK: :[[@LINE+7]]:68: note: reached through this call to 'measure'
  // CHECK: :[[@LINE+7]]:68: note: reached through this call to 'measureTwice'
  // CHECK: :[[@LINE+7]]:35: note: launched on the device by 'ofArgument' here
  // CHECK: :[[@LINE+5]]:38: note: the object is built on the host here
  // CHECK: :[[@LINE+5]]:35: note: a bytewise copy of it goes to the device here
  // CHECK: :[[@LINE-7]]:16: note: build the object in a kernel, with placement new, or qualify the call with the name of its class
}
__device__ double measureTwice(const Shape<2> &shape) { return 2 * measure(shape); }
__global__ void ofArgument(Square<2> square, double *out) { *out = measureTwice(square); }
void passedByValue(double *out) { ofArgument<<<1, 1>>>(Square<2>(), out); }

__global__ void ofManaged(const Shape<3> *shape, double *out) {
  *out = shape->area();
  // CHECK: :[[@LINE-1]]:17: warning: virtual call to 'area' on the device goes through an object built on the host{{.*}}[gpu-virtual-call]
}
void managedMemoryDoesNotHelp(double *out) {
  void *memory;
  cudaMallocManaged(&memory, sizeof(Square<3>));
  ofManaged<<<1, 1>>>(new (memory) Square<3>, out);
}

__global__ void ofHeap(const Shape<4> *shape, double *out) {
  *out = shape->area();
  // CHECK: :[[@LINE-1]]:17: warning: virtual call to 'area' on the device goes through an object built on the host{{.*}}[gpu-virtual-call]
}
void onHeap(double *out) { ofHeap<<<1, 1>>>(new Square<4>, out); }

__global__ void buildForHost(Square<5> *where) { new (where) Square<5>; }
double builtOnDeviceCalledOnHost() {
  Square<5> *square;
  cudaMallocManaged(&square, sizeof *square);
  buildForHost<<<1, 1>>>(square);
  cudaDeviceSynchronize();
  return square->area();
  // CHECK: :[[@LINE-1]]:18: warning: virtual call to 'area' on the host goes through an object built on the device, whose virtual table is invalid here [gpu-virtual-call]
  // CHECK: :[[@LINE-8]]:50: note: the object is built on the device here
  // CHECK: :[[@LINE-3]]:18: note: build the object on the host, or qualify the call with the name of its class
}

__global__ void build(Square<6> *where) { new (where) Square<6>; }
__global__ void ofDeviceObject(const Shape<6> *shape, double *out) { *out = shape->area(); }
void builtOnDevice(double *out) {
  Square<6> *square;
  cudaMalloc(&square, sizeof *square);
  build<<<1, 1>>>(square);
  ofDeviceObject<<<1, 1>>>(square, out);
}

struct Disc final : Shape<7> {
  __host__ __device__ double area() const override { return 3; }
};
__global__ void withoutDispatch(Square<7> square, Disc disc, double *out) {
  const Square<7> &named = square;
  const Disc &last = disc;
  const Square<7> local;
  const Shape<7> &base = local;
  *out = square.area() + named.Square<7>::area() + last.area() + base.area();
}
void staticallyBound(double *out) { withoutDispatch<<<1, 1>>>({}, {}, out); }

__global__ void ofUnknown(const Shape<8> *shape, double *out) { *out = shape->area(); }
const Shape<8> *makeShape();
void originIsUnknown(double *out) { ofUnknown<<<1, 1>>>(makeShape(), out); }
