// RUN: %{flagged}
// RUN: %{rejected}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

__host__ __device__ int inMinutes(int hours, int seconds) {
#ifdef REMEDY
  const int perHour = 3600 / seconds;
#else
  // FINDING: :[[@LINE+1]]:{{.*}} warning: device code cannot run code to make or destroy the static variable 'perHour'{{.*}}[gpu-unsupported-construct]
  static const int perHour = 3600 / seconds;
  // BEFORE: dynamic initialization is not supported
#endif
  return hours * perHour;
}

int main() {
  int *out = managed<int>(4);
  each<<<1, 4>>>([=] __device__(int i) { out[i] = inMinutes(i, 60); });
  finish();
  return expect(out[3], 180);
}
