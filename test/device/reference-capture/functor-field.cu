// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

struct Shift {
  int *out;
#ifdef REMEDY
  int offset;
#else
  const int &offset;
#endif
  // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel uses reference 'offset', which holds a host address{{.*}}[gpu-reference-capture]
  __device__ void operator()(int i) const { out[i] = i + offset; }
};

int main() {
  int *out = managed<int>(8);
  int offset = 30;
  each<<<1, 8>>>(Shift{out, offset});
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(out[7], 37);
}
