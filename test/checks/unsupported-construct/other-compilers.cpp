// Compilers other than nvcc object only to what a kernel reaches.
// RUN: %check %s -- %stand-in -DKOKKOS_ENABLE_HIP
// RUN: %check --option=gpu-unsupported-construct.Nvcc=false %s -- %stand-in
#include <Kokkos_Core.hpp>

KOKKOS_INLINE_FUNCTION void unreached() { throw 1; }

template <class T> KOKKOS_INLINE_FUNCTION T reached(T value) {
  if constexpr (sizeof(T) == 1)
    throw value;
  if (value < 0)
    throw value;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code cannot throw; use 'Kokkos::abort', or return an error for the host to act on [gpu-unsupported-construct]
  // CHECK: note: reached through this call to 'reached'
  // CHECK: note: launched on the device by 'parallel_for' here
  return value;
}

void fill(Kokkos::View<int *> u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = reached(i); });
}
