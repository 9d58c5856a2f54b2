// RUN: gpu-tidy --no-cache --whole-program=false --unjudged %s -- %kokkos 2>&1 | FileCheck %s --implicit-check-not=remark:
#include <Kokkos_Core.hpp>

using Kokkos::parallel_for;
using Line = Kokkos::View<double *>;
using Plane = Kokkos::View<double **>;
using Cube = Kokkos::View<double ***>;

void wraps(Line a, Plane b, int n, int nx, int ny) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: unjudged threads of a kernel: sizes decide whether two threads meet here
  parallel_for(n, KOKKOS_LAMBDA(int p) { b((7 * p) % nx, 0) += 1; });
  // CHECK: :[[@LINE+1]]:{{.*}} remark: unjudged threads
  parallel_for(n, KOKKOS_LAMBDA(int p) { b(p % nx, p % ny) += 1; });
  // CHECK: :[[@LINE+1]]:{{.*}} remark: unjudged threads
  parallel_for(n, KOKKOS_LAMBDA(int p) { a(p % nx + p / nx) += 1; });
  // CHECK: :[[@LINE+1]]:{{.*}} remark: unjudged threads
  parallel_for(n, KOKKOS_LAMBDA(int p) { b(p % nx, p / nx % ny) += 1; });
}

void unflattens(Line a, Plane b, Cube c, int n, int nx, int ny, int pitch) {
  parallel_for(n, KOKKOS_LAMBDA(int p) { b(p % nx, p / nx) += 1; });
  parallel_for(n, KOKKOS_LAMBDA(int p) { a(p / nx + p % nx * pitch) += 1; });
  parallel_for(n, KOKKOS_LAMBDA(int p) { c(p % nx, p / nx % ny, p / nx / ny) += 1; });
  parallel_for(n, KOKKOS_LAMBDA(int p) { c(p % 4, p / 4 % 8, p / 32) += 1; });
}
