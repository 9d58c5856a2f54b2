// RUN: %check --all-notes %s -- %stand-in
#include <Kokkos_Core.hpp>

using Line = Kokkos::View<double *>;

// CHECK: :[[@LINE+1]]:67: warning: index i + 1 is 8 at i = 7, outside 'u', whose extent is 8; the device silently reaches other memory [gpu-index-range]
KOKKOS_INLINE_FUNCTION double at(const Line &u, int k) { return u(k); }
// CHECK: :[[@LINE+1]]:{{.*}} note: reached through this call to 'at'
KOKKOS_INLINE_FUNCTION double rise(const Line &u, int k) { return at(u, k + 1) - at(u, k); }

void slopes(Line u, Line slope, int n) {
  // CHECK: :[[@LINE+2]]:{{.*}} note: reached through this call to 'rise'
  // CHECK: :[[@LINE+1]]:{{.*}} note: launched on the device by 'parallel_for' here
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { slope(i) = rise(u, i); });
}

void run(Line slope) {
  const Line height("height", 8);
  slopes(height, slope, 8);
  // CHECK: :[[@LINE-1]]:{{.*}} note: with the arguments of this call to 'slopes'
  // CHECK: :[[@LINE-3]]:{{.*}} note: the array gets its size here
  // CHECK: :14:61: note: change the range of the launch or the size of the array, or guard the access: if (0 <= i + 1 && i + 1 <= 7)
}
