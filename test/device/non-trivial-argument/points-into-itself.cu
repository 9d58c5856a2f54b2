// The copy constructor repairs the pointer, but the copy to the device does not run it.
// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

struct Digits {
  int store[4] = {1, 2, 3, 4};
#ifdef REMEDY
  int cursor = 2;
  __device__ int current() const { return store[cursor]; }
#else
  int *cursor;
  __host__ __device__ Digits() : cursor(store + 2) {}
  __host__ __device__ Digits(const Digits &other) : cursor(store + 2) {
    for (int i = 0; i < 4; ++i)
      store[i] = other.store[i];
  }
  __device__ int current() const { return *cursor; }
#endif
};

__global__ void read(Digits digits, int *out) { *out = digits.current(); }

int main() {
  int *out = managed<int>();
  Digits digits;
  // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel argument {{.*}} but it points into itself{{.*}}[gpu-non-trivial-argument]
  read<<<1, 1>>>(digits, out);
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(*out, 3);
}
