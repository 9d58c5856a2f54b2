// RUN: %check-fix --fix-notes %s -- %sycl-pch
#include <sycl/sycl.hpp>

void unordered(const float *given, size_t n) {
  sycl::queue q;
  float *a = sycl::malloc_device<float>(n, q), *b = sycl::malloc_device<float>(n, q);
  const sycl::event first = q.memcpy(a, given, n);
  q.memcpy(b, given, n);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel reads 'b' while a queued copy may still be writing it; nothing orders the two [gpu-missing-sync]
  q.parallel_for(sycl::range<1>(n), first, [=](sycl::id<1> i) { a[i] += b[i]; });
  // FIXED: q.wait();
  // FIXED-NEXT: q.parallel_for(
  q.wait();
}

float result(sycl::queue &q, const float *device) {
  float last = 0;
  q.memcpy(&last, device, sizeof last);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'last' while a queued copy
  return last;
}

void freed(sycl::queue &q) {
  float *c = sycl::malloc_device<float>(1, q);
  q.single_task([=] { *c = 1; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'c' is released while a queued kernel may still be using it [gpu-use-after-free]
  sycl::free(c, q);
}

void ordered(sycl::queue &unknown, float *given, float *a) {
  sycl::queue inOrder{sycl::property::queue::in_order()}, q;
  inOrder.memcpy(a, given, 4);
  inOrder.single_task([=] { *a += 1; }).wait();
  unknown.memcpy(a, given, 4);
  unknown.single_task([=] { *a += 1; }).wait();
  sycl::event last = q.memcpy(a, given, 4);
  for (int pass = 0; pass < 4; ++pass)
    last = q.submit([&](sycl::handler &h) {
      h.depends_on(last);
      h.single_task([=] { *a += 1; });
    });
  q.memcpy(given, a, 4, last).wait();
}

void hostTask(float &out, size_t n) {
  sycl::queue q;
  float *a = sycl::malloc_shared<float>(n, q), *to = &out;
  const sycl::event filled = q.fill(a, 1.f, n);
  q.submit([&](sycl::handler &h) {
    h.depends_on(filled);
    h.host_task([=] { *to = a[0]; });
  });
  q.wait();
}
