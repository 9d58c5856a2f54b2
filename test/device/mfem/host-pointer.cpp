// UNSUPPORTED: pageable-memory-access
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
  Vector prices(8), totals(8);
  prices(7) = 11;
  const real_t *price = prices.HostRead();
  real_t *total = totals.Write();
  // FINDING: :[[@LINE+1]]:{{.*}} warning: code on the device reaches host memory through 'price'{{.*}}[gpu-host-memory]
  forall(8, [=] MFEM_HOST_DEVICE(int i) { total[i] = i * price[i]; });
  // BEFORE: illegal memory access
  return expect(totals.HostRead()[7], 77);
}
