// RUN: gpu-tidy --no-cache --whole-program=false --unjudged %s -- %kokkos 2>&1 | FileCheck %s --implicit-check-not=remark:
#include <Kokkos_Core.hpp>

void wraps(Kokkos::View<double **> bins, int count, int width) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: unjudged threads of a kernel: a remainder may give several threads one element
  Kokkos::parallel_for(count, KOKKOS_LAMBDA(int p) { bins((7 * p) % width, 0) += 1; });
}

void unflattens(Kokkos::View<double **> cells, int count, int width) {
  Kokkos::parallel_for(count, KOKKOS_LAMBDA(int p) { cells(p % width, p / width) += 1; });
}
