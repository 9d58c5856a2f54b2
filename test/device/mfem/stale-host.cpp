// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix-notes}
// RUN: %{works}
#include <mfem/general/forall.hpp>
#include <mfem/linalg/vector.hpp>

#include "device_test.h"

using namespace mfem;

int main() {
  Device device("cuda");
  Vector totals(8);
  totals = 0.0;
  real_t *total = totals.Write();
  forall(8, [=] MFEM_HOST_DEVICE(int i) { total[i] = 11 * i; });
  // FINDING: :[[@LINE+1]]:{{.*}} warning: the host copy of 'totals' is read while the device copy holds newer data [gpu-stale-mirror]
  const real_t last = totals.GetData()[7];
  // BEFORE: wrong result: 0, not 77
  return expect(last, 77);
}
