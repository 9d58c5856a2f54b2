// nvcc captures a constant unless it is an array bound or a template argument, which skipped text does not show.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

void fill(Kokkos::View<int *> v) {
  constexpr int bias = 1;
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) {
    v(i) = 0;
#ifdef __CUDA_ARCH__
    // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects or miscompiles a device lambda that captures 'bias' in the device pass only
    v(i) = bias;
#endif
  });
}
