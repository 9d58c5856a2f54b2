// Another file defines the destructor, which frees 'data'.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Buffer {
  double *data;
  KOKKOS_FUNCTION ~Buffer();
};

void clear(const Buffer &buffer, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { buffer.data[i] = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-non-trivial-argument]
}
