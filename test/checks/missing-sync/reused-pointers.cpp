// Pointers that are declared first, and given new memory in each of several loops.
// RUN: %check %s -- %sycl-pch
#include <chrono>
#include <cstdlib>
#include <sycl/sycl.hpp>
#include <sys/time.h>

float twoLoops(int rounds) {
  sycl::queue queue;
  float *host, *device, sum = 0;
  for (int round = 0; round < rounds; ++round) {
    host = static_cast<float *>(malloc(64));
    device = sycl::malloc_device<float>(16, queue);
    queue.memcpy(host, device, 64).wait();
    sum += host[0];
  }
  for (int round = 0; round < rounds; ++round) {
    host = static_cast<float *>(malloc(64));
    device = sycl::malloc_device<float>(16, queue);
    queue.memcpy(host, device, 64);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'host' while a queued copy may still be writing it
    sum += host[0];
  }
  return sum;
}

float newMemoryInOneBranch(float *device, bool isNew) {
  sycl::queue queue;
  float *host = static_cast<float *>(malloc(64));
  queue.memcpy(host, device, 64);
  if (isNew)
    host = static_cast<float *>(calloc(16, 4));
  else
    queue.wait();
  const float first = host[0];
  queue.wait();
  return first;
}

float readsTheLastRound(float *device, int rounds) {
  sycl::queue queue;
  float *host = static_cast<float *>(calloc(16, 4)), sum = 0;
  for (int round = 0; round < rounds; ++round) {
    sum += host[0];
    queue.memcpy(host, device, 64);
    host = static_cast<float *>(calloc(16, 4));
  }
  queue.wait();
  return sum;
}

float clocksDoNotWait(float *device) {
  sycl::queue queue;
  float *host = static_cast<float *>(malloc(64));
  queue.memcpy(host, device, 64);
  timeval now;
  gettimeofday(&now, nullptr);
  (void)std::chrono::steady_clock::now();
  (void)sycl::sqrt(2.0f);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'host' while a queued copy may still be writing it
  return host[0];
}
