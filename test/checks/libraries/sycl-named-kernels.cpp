// A command group runs on the host, and the kernels that it captures do not.
// RUN: %check %s -- %sycl-pch
#include <sycl/sycl.hpp>

void scale(sycl::nd_item<1> &item, float *values) { values[item.get_global_id(0)] *= 2; }
template <class Kernel> void record(sycl::handler &group, Kernel kernel) {
  group.parallel_for(sycl::nd_range<1>(64, 32), kernel);
}

void run(sycl::queue &queue) {
  float *values = sycl::malloc_device<float>(64, queue);
  auto kernel = [=](sycl::nd_item<1> item) { scale(item, values); };
  auto wrapped = [=](sycl::nd_item<1> item) { values[item.get_global_id(0)] = 0; };
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory through 'values'
  auto prepare = [=] { values[0] = 1; };
  queue.submit([&](sycl::handler &group) { group.parallel_for(sycl::nd_range<1>(64, 32), kernel); }).wait();
  queue.submit([&](sycl::handler &group) {
    prepare();
    record(group, wrapped);
  }).wait();
}
