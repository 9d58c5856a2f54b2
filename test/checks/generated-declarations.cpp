// Functions whose names and types a macro pastes together.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

using word32 = unsigned;
#define LOCAL static inline
#define MIXERS(BITS)                                                                                                   \
  KOKKOS_FUNCTION LOCAL word##BITS mix##BITS(word##BITS x) { return 3 * x; }                                           \
  KOKKOS_FUNCTION word##BITS stir##BITS(word##BITS x) { return 5 * x; }                                                \
  LOCAL word##BITS seed##BITS(word##BITS x) { return 7 * x; }
MIXERS(32)

void draw(Kokkos::View<unsigned *> out) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { out(i) = mix32(i) + stir32(i) + seed32(i); });
  // CHECK: :[[@LINE-1]]:82: warning: device code calls 'seed32'{{.*}}[gpu-host-call]
}

// A pasted name says nothing of the one that is pasted next.
#define NOTHING
#define JOIN(A, B) A##B
JOIN(NO, THING) KOKKOS_FUNCTION double early();
#define SCALERS(T) T JOIN(scale, T)(T x) { return 2 * x; }
SCALERS(double)

void scale(Kokkos::View<double *> out) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { out(i) = scaledouble(i); });
  // CHECK: :[[@LINE-1]]:59: warning: device code calls 'scaledouble'{{.*}}[gpu-host-call]
}
