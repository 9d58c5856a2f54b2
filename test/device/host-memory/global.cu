// RUN: %{flagged}
// RUN: %{rejected}
// RUN: %{fix-notes}
// RUN: %{works}
#include "device_test.h"

int gravity = 10;

int main() {
  int *out = managed<int>(8);
  // BEFORE: error: identifier "gravity" is undefined in device code
  // FINDING: :[[@LINE+1]]:{{.*}} warning: code on the device uses 'gravity', which is in host memory{{.*}}[gpu-host-memory]
  each<<<1, 8>>>([=] __host__ __device__(int i) { out[i] = i * gravity; });
  finish();
  return expect(out[7], 70);
}
