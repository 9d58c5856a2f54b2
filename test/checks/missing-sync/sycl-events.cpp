// RUN: %check-fix --fix-notes %s -- %sycl-pch
#include <sycl/sycl.hpp>
#include <vector>

void oneLeftOut(float *a, float *b, size_t n) {
  sycl::queue q;
  std::vector<sycl::event> fills;
  fills.push_back(q.fill(a, 1.0f, n));
  q.fill(b, 1.0f, n);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel writes 'b' while a queued copy may still be writing it; nothing orders the two
  q.parallel_for(sycl::range<1>(n), fills, [=](sycl::id<1> i) { b[i] += a[i]; }).wait();
}

void waitsForOne(size_t n) {
  sycl::queue q;
  float *a = sycl::malloc_device<float>(n, q), *b = sycl::malloc_device<float>(n, q);
  const sycl::event first = q.fill(a, 1.0f, n), second = q.fill(b, 1.0f, n);
  sycl::event::wait({first});
  sycl::free(a, q);
  // CHECK: :[[@LINE+1]]:3: warning: 'b' is released while a queued copy may still be using it
  sycl::free(b, q);
}

void steps(float *u, size_t n) {
  sycl::queue q;
  for (int step = 0; step < 9; ++step) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning: this kernel writes 'u' while a queued kernel may still be writing it; nothing orders the two
    // CHECK: note: the kernel is queued here, in an earlier pass of the loop
    q.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { u[i] += 1; });
    // FIXED: for (int step
    // FIXED: q.wait();
    // FIXED-NEXT: u[i] += 1;
  }
  q.wait();
}

void stages(float *v, size_t n) {
  sycl::queue q;
  q.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { v[i] += 1; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel writes 'v' while a queued kernel may still be writing it
  q.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { v[i] *= 2; }).wait();
}

float total(sycl::queue &q, const float *terms, size_t n) {
  float *sum = sycl::malloc_shared<float>(1, q);
  q.parallel_for(sycl::range<1>(n), sycl::reduction(sum, sycl::plus<>()), [=](sycl::id<1> i, auto &part) { part += terms[i]; });
  // CHECK: :[[@LINE+1]]:10: warning: the host reads 'sum' while a queued kernel may still be writing it
  return *sum;
}

void upload(sycl::queue &q, float *device, size_t n) {
  // CHECK: :[[@LINE+1]]:22: warning: 'ones' is released while a queued copy may still be using it [gpu-use-after-free]
  std::vector<float> ones(n, 1.0f);
  q.copy(ones.data(), device, n);
}

std::vector<float> handedOn(sycl::queue &q, float *device, size_t n) {
  std::vector<float> result(n);
  q.copy(device, result.data(), n);
  return result;
}

void ordered(float *a, float *b, size_t n) {
  sycl::queue q;
  const sycl::event first = q.fill(a, 1.0f, n), second = q.fill(b, 1.0f, n);
  q.parallel_for(sycl::range<1>(n), {first, second}, [=](sycl::id<1> i) { b[i] += a[i]; }).wait();

  std::vector<sycl::event> earlier;
  for (int step = 0; step < 9; ++step)
    earlier.push_back(q.parallel_for(sycl::range<1>(n), earlier, [=](sycl::id<1> i) { a[i] += 1; }));
  sycl::event::wait(earlier);

  std::vector<sycl::event> slots(1), assigned;
  slots[0] = q.fill(a, 1.0f, n);
  assigned = {q.fill(b, 1.0f, n)};
  sycl::event::wait(assigned);
  q.parallel_for(sycl::range<1>(n), slots, [=](sycl::id<1> i) { b[i] += a[i]; }).wait();

  for (size_t chunk = 0; chunk < 9; ++chunk) {
    float *own = a + chunk * n;
    q.parallel_for(sycl::range<1>(n), [=](sycl::id<1> i) { own[i] += 1; });
  }
  q.wait();
}

float queueFromList(std::vector<sycl::queue> &queues, const float *device) {
  float result[1];
  auto q = queues[0];
  q.memcpy(result, device, sizeof result);
  q.wait();
  return result[0];
}
