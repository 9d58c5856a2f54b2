// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include <Kokkos_Core.hpp>

#include "device_test.h"

#ifdef REMEDY
using Table = Kokkos::View<int **, Kokkos::LayoutRight>;
#else
using Table = Kokkos::View<int **>;
#endif

int main(int argc, char **argv) {
  Kokkos::ScopeGuard kokkos(argc, argv);
  const Table table("table", 8, 4);
  Kokkos::parallel_for(32, KOKKOS_LAMBDA(int n) { table(n / 4, n % 4) = n / 4; });
  int total = 0;
  Kokkos::parallel_reduce(
      8,
      KOKKOS_LAMBDA(int i, int &sum) {
        // FINDING: :[[@LINE+1]]:{{.*}} warning: this pointer is used as a row{{.*}}[gpu-layout]
        const int *row = &table(i, 0);
        sum += row[1] == i;
      },
      total);
  // BEFORE: wrong result: 0, not 8
  return expect(total, 8);
}
