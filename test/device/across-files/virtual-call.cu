// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
// OTHER-FILE: across-files/load.cu
#include "across-files/load.h"
#include "device_test.h"
#include <new>

struct Elastic : Material {
  __host__ __device__ int stress(int strain) const override { return 5 * strain; }
};

__global__ void build(Elastic *where) { new (where) Elastic; }

int main() {
  Elastic *material = managed<Elastic>();
#ifdef REMEDY
  build<<<1, 1>>>(material);
#else
  new (material) Elastic;
#endif
  finish();
  Beam beam;
  beam.setMaterial(material);
  // BEFORE: cudaError{{IllegalAddress|InvalidPc|IllegalInstruction|InvalidAddressSpace}}
  // FINDING: load.cu:{{.*}} warning: virtual call to 'stress' on the device goes through an object built on the host
  return expect(beam.stressAtOne(), 5);
}
