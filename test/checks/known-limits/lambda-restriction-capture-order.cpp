// The two passes capture the same variables, in another order.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

void fill(Kokkos::View<int *> v, int a, int b) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) {
#ifdef __CUDA_ARCH__
    v(i) = a - b;
#else
    v(i) = -b + a;
#endif
  });
}
