// RUN: %check %s -- %sycl-pch
#include <sycl/sycl.hpp>

void differences(sycl::queue &q, size_t n) {
  float *v = sycl::malloc_device<float>(n, q), *next = sycl::malloc_device<float>(n, q);
  q.parallel_for(sycl::range<1>(n - 1), [=](sycl::id<1> i) { next[i] = v[i[0] + 1]; });
  q.parallel_for(sycl::range<1>(n), [=](sycl::id<1> at) { const size_t i = at; v[i + 1] = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at at[0] = n - 1, outside 'v', whose extent is n;
  q.submit([&](sycl::handler &h) {
    h.parallel_for(sycl::range<1>(n + 1), [=](sycl::id<1> i) { v[i] = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index i is n at i[0] = n, outside 'v', whose extent is n;
  });
}

void fromAnOffset(sycl::queue &q) {
  float *a = sycl::malloc_device<float>(1024, q), *b = sycl::malloc_device<float>(1024, q);
  q.submit([&](sycl::handler &h) {
    h.parallel_for(sycl::range<1>(1022), sycl::id<1>(1), [=](sycl::item<1> i) { b[i] = a[i[0] - 1]; });
  });
  q.parallel_for(sycl::nd_range<1>(512, 256, 1), [=](sycl::nd_item<1> i) { b[i.get_global_id(0)] = a[i.get_global_id(0) - 1]; });
}
