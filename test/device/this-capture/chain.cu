// A chain of host pointers, a constant table and a memberless method, in one kernel.
// RUN: %{flagged}
// RUN: %{rejected}
// RUN: %{fix}
// RUN: %{works}
#include "device_test.h"

constexpr int weights[2] = {3, 5};
struct Block { int cells, width; };
struct Mesh { Block *block; };

struct Solver {
  Mesh *mesh;
  __host__ __device__ int ramp(int i) const { return i < 4 ? 1 : 2; }

  void fill(int *out) const {
    each<<<1, mesh->block->cells>>>([=] __device__(int i) {
      // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'mesh' through 'this'{{.*}}[gpu-this-capture]
      out[i] = mesh->block->width * ramp(i);
      // BEFORE: error: identifier "weights" is undefined in device code
      // FINDING: :[[@LINE+1]]:{{.*}} warning: code on the device uses 'weights'{{.*}}[gpu-host-memory]
      out[i] *= weights[i % 2];
    });
  }
};

int main() {
  int *out = managed<int>(8);
  Block block{8, 7};
  Mesh mesh{&block};
  Solver{&mesh}.fill(out);
  finish();
  return expect(out[7], 70);
}
