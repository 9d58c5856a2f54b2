// What the device tests share. It stays small: every program compiles it twice.
#pragma once

#include <cstdio>
#include <cstdlib>

/// Prints the verdict, and gives main's exit status.
inline int expect(long got, long wanted) {
  if (got == wanted)
    std::printf("right result: %ld\n", got);
  else
    std::printf("wrong result: %ld, not %ld\n", got, wanted);
  return got != wanted;
}

/// Ends the program with the name of a CUDA error.
inline void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::puts(cudaGetErrorName(status));
    std::exit(2);
  }
}

/// Waits for the kernels launched so far.
inline void finish() {
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());
}

/// Zeroed memory that both sides can reach.
template <class T> T *managed(int count = 1) {
  T *memory = nullptr;
  check(cudaMallocManaged(&memory, count * sizeof(T)));
  check(cudaMemset(memory, 0, count * sizeof(T)));
  finish();
  return memory;
}

/// Zeroed memory that only the device can reach.
template <class T> T *deviceOnly(int count = 1) {
  T *memory = nullptr;
  check(cudaMalloc(&memory, count * sizeof(T)));
  check(cudaMemset(memory, 0, count * sizeof(T)));
  return memory;
}

/// An element of device memory, once the kernels launched so far are done.
template <class T> T fetch(const T *element) {
  T value{};
  finish();
  check(cudaMemcpy(&value, element, sizeof(T), cudaMemcpyDeviceToHost));
  return value;
}

/// each<<<1, n>>>(body) calls body(0) to body(n - 1) on the device.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
