// RUN: %{flagged}
// RUN: %{rejected}
// RUN: %{fix}
// RUN: %{works}
#include "device_test.h"

int main() {
  int *out = managed<int>(8);
  // FINDING: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker{{.*}}[gpu-lambda-restriction]
  each<<<1, 8>>>([=](int i) { out[i] = 3 * i; });
  // BEFORE: The closure type for a lambda
  finish();
  return expect(out[7], 21);
}
