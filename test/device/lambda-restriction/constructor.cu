// RUN: %{flagged}
// RUN: %{rejected}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

struct Ruler {
  int *marks = managed<int>(8);

#ifdef REMEDY
  Ruler() { draw(marks); }
  static void draw(int *out) {
#else
  Ruler() {
    int *out = marks;
#endif
    // FINDING: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a device lambda in the constructor of 'Ruler'{{.*}}[gpu-lambda-restriction]
    each<<<1, 8>>>([=] __device__(int i) { out[i] = 3 * i; });
    // BEFORE: must allow its address to be taken
  }
};

int main() {
  const Ruler ruler;
  finish();
  return expect(ruler.marks[7], 21);
}
