// RUN: %check %s -- %sycl-pch
#include <sycl/sycl.hpp>

void shift(sycl::queue queue) {
  float *u = sycl::malloc_device<float>(64, queue);
  queue.parallel_for(sycl::range<1>(63), [=](sycl::id<1> i) { u[i + 1] = 1; }).wait();
  queue.parallel_for(sycl::range<1>(32), [=](sycl::id<1> i) { u[2 * i[0] + 1] = 1; }).wait();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: index i + 1 is 64
  queue.parallel_for(sycl::range<1>(64), [=](sycl::id<1> i) { u[i + 1] = 1; }).wait();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: index i[0] is 64
  queue.parallel_for(sycl::range<1>(65), [=](sycl::id<1> i) { u[i[0]] = 1; }).wait();
}

// Reading one coordinate leaves the other known.
void rows(sycl::queue queue) {
  float *u = sycl::malloc_device<float>(64, queue);
  queue.parallel_for(sycl::range<2>(8, 8), [=](sycl::id<2> i) { if (i[0] > 0) u[i[0] * 8 + i[1] - 8] = 1; }).wait();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: index {{.*}} outside 'u'
  queue.parallel_for(sycl::range<2>(8, 9), [=](sycl::id<2> i) { u[i[0] * 9 + i[1]] = 1; }).wait();
}
