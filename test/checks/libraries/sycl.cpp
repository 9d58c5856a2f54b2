// RUN: %check %s -- %sycl
#include <sycl/sycl.hpp>
#include <vector>

double unmarked(double x) { return x; }

struct Solver {
  double dt;

  void launchers(sycl::queue &queue, double *u, size_t n) {
    queue.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { u[i] = dt; });
    // CHECK: :[[@LINE-1]]:71: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    queue.submit([&](sycl::handler &group) {
      const double step = dt;
      group.single_task([=] { *u = unmarked(step); });
    });
    queue.submit([&](sycl::handler &group) { group.host_task([=] { dt = 0; }); });
  }
};

void memory(sycl::queue &queue, std::vector<double> &values) {
  double *device = sycl::malloc_device<double>(1, queue);
  double *shared = sycl::malloc_shared<double>(1, queue);
  const double *host = values.data();
  queue.single_task([=] { *device = *shared + *host; }).wait();
  // CHECK: :[[@LINE-1]]:48: warning: code on the device reaches host memory through 'host' [gpu-host-memory]
  *shared = *device;
  // CHECK: :[[@LINE-1]]:14: warning: code on the host reaches device memory through 'device' [gpu-host-memory]
}

void buffers(sycl::queue &queue, sycl::buffer<double> &buffer) {
  double scale = 2;
  queue.submit([&](sycl::handler &group) {
    const sycl::accessor u(buffer, group);
    group.single_task([u, &scale] { u[0] = scale; });
    // CHECK: :[[@LINE-1]]:44: warning: kernel captures 'scale' by reference{{.*}}[gpu-reference-capture]
  });
}

void kindAsArgument(sycl::queue &queue, sycl::usm::alloc kind) {
  int *shared = sycl::malloc<int>(1, queue, sycl::usm::alloc::shared);
  int *either = sycl::malloc<int>(1, queue, kind);
  int *device = sycl::malloc<int>(1, queue, sycl::usm::alloc::device);
  *shared = *either + *device;
  // CHECK: :[[@LINE-1]]:24: warning: code on the host reaches device memory through 'device' [gpu-host-memory]
}

struct DevicePolicy {
  sycl::queue queue;
};
namespace std {
template <class T> void copy(DevicePolicy, T *first, T *last, T *into);
}

void algorithmWithPolicy(sycl::queue &queue, int *into) {
  int *device = sycl::malloc_device<int>(4, queue);
  std::copy(DevicePolicy{queue}, device, device + 4, into);
  std::copy(device, device + 4, into);
  // CHECK: :[[@LINE-1]]:13: warning: 'copy' on the host reaches device memory through 'device' [gpu-host-memory]
}

sycl::ext::oneapi::experimental::device_global<int> steps;
template <class T> struct Counted {
  T *data;
  Counted(const Counted &other);
  ~Counted() { delete data; }
};
template <class T> struct sycl::is_device_copyable<Counted<T>> : std::true_type {};

void madeForKernels(sycl::queue &queue, Counted<int> counted) {
  queue.single_task([=] { steps.get() += *counted.data; });
}

void accessorOfTheHost(sycl::queue &queue, sycl::buffer<int> &buffer) {
  sycl::host_accessor elements(buffer);
  queue.single_task([=] { elements[0] = 1; });
  // CHECK: :[[@LINE-1]]:{{.*}} captured variable 'elements'{{.*}}[gpu-non-trivial-argument]
}

constexpr float stencilWeights[3] = {1, 2, 1};
float weighted(const float *weights, float x) { return weights[1] * x; }
void addressOfConstant(sycl::queue &q) {
  float *out = sycl::malloc_device<float>(4, q);
  q.parallel_for(4, [=](sycl::id<1> i) { out[i] = weighted(stencilWeights, 1); });
}
