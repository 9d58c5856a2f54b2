// RUN: %check %s -- %cuda-pch
#include <cuda_runtime.h>
#include <functional>
#include <memory>
#include <string>
#include <thrust/device_vector.h>
#include <tuple>
#include <vector>

template <class T> __global__ void take(T value) {}

struct Table {
  std::vector<double> values;
};
struct Tables {
  Table levels[2];
};
struct Model : Tables {
  int order;
};
__global__ void evaluate(int n, Model model) {}

struct Buffer {
  double *data;
  ~Buffer() { cudaFree(data); }
};

struct SmallVector {
  double storage[4];
  double *data = storage;
};

struct Root {
  int id;
};
struct Branch : virtual Root {};

void broken(const Model &model, const Buffer &buffer, thrust::device_vector<int> &device) {
  evaluate<<<1, 1>>>(1, model);
  // CHECK: :[[@LINE-1]]:25: warning: kernel argument 'model' of type 'Model' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
  // CHECK: :[[@LINE-2]]:3: note: launched on the device by 'evaluate' here
  // CHECK: :[[@LINE-24]]:16: note: 'Model' derives from 'Tables'
  // CHECK: :[[@LINE-27]]:9: note: 'Tables' has field 'levels' of type 'Table[2]'
  // CHECK: :[[@LINE-28]]:9: note: 'Table[2]' has elements of type 'Table'
  // CHECK: :[[@LINE-32]]:23: note: 'Table' has field 'values' of type 'std::vector<double>'
  // CHECK: :[[@LINE-33]]:23: note: 'std::vector<double>' owns memory that only the host can manage
  // CHECK: :[[@LINE-34]]:23: note: in place of 'std::vector<double>', copy the elements to device memory, and use a pointer or view of that
  take<<<1, 1>>>(buffer);
  // CHECK: :[[@LINE-1]]:18: warning: kernel argument 'value' of type 'Buffer' is copied to the device byte by byte, but it frees memory in its destructor [gpu-non-trivial-argument]
  // CHECK: :[[@LINE-2]]:3: note: launched on the device by 'take' here
  // CHECK: :[[@LINE-26]]:15: note: 'Buffer' frees memory in its destructor
  // CHECK: :[[@LINE-4]]:18: note: in place of 'Buffer', pass a plain pointer or view, and keep the owner on the host
  take<<<1, 1>>>(SmallVector());
  // CHECK: :[[@LINE-1]]:18: warning: kernel argument 'value' of type 'SmallVector' is copied to the device byte by byte, but it points into itself [gpu-non-trivial-argument]
  take<<<1, 1>>>(Branch());
  // CHECK: :[[@LINE-1]]:18: warning: kernel argument 'value' of type 'Branch' is copied to the device byte by byte, but it has a virtual base, which is found through a host table [gpu-non-trivial-argument]
  take<<<1, 1>>>(std::tuple<int, std::string>());
  // CHECK: :[[@LINE-1]]:18: warning: kernel argument 'value' of type 'std::tuple<int, std::basic_string<char>>' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
  take<<<1, 1>>>(std::function<void()>());
  // CHECK: :[[@LINE-1]]:18: warning: kernel argument 'value' of type 'std::function<void ()>' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
  take<<<1, 1>>>(std::make_shared<int>());
  // CHECK: :[[@LINE-1]]:18: warning: kernel argument 'value' of type 'std::shared_ptr<int>' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
  take<<<1, 1>>>(device);
  // CHECK: :[[@LINE-1]]:18: warning: kernel argument 'value' of type 'thrust::device_vector<int>' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
}

struct Point {
  double x, y;
  Point() = default;
  __host__ __device__ Point(const Point &other) : x(other.x), y(other.y) {}
};

struct Span {
  double *data;
  int size;
};

void fine(Span span, thrust::device_vector<int> &device) {
  take<<<1, 1>>>(Point());
  take<<<1, 1>>>(span);
  take<<<1, 1>>>(std::tuple<int, double>());
  take<<<1, 1>>>(device.data());
  take<<<1, 1>>>(thrust::raw_pointer_cast(device.data()));
}

struct OwnedByTheFirst {
  float *data, *owned;
  OwnedByTheFirst() { cudaMalloc(&owned, 128); data = owned; }
  __host__ __device__ OwnedByTheFirst(const OwnedByTheFirst &other) : data(other.data), owned(nullptr) {}
  ~OwnedByTheFirst() { cudaFree(owned); }
};
void copiesDoNotOwn(const OwnedByTheFirst &buffer) { take<<<1, 1>>>(buffer); }
