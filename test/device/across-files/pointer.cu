// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
// OTHER-FILE: across-files/load.cu
#include "across-files/load.h"
#include "device_test.h"

int main() {
#ifdef REMEDY
  int *strains = managed<int>();
#else
  int *strains = new int[1];
#endif
  strains[0] = 7;
  Beam beam;
  beam.setStrains(strains);
  // BEFORE: cudaErrorIllegalAddress
  // FINDING: load.cu:{{.*}} warning: code on the device reaches host memory through 'strains'
  return expect(beam.firstStrain(), 7);
}
