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

// The marker may be an argument, stand before a pasted type, or be pasted itself.
#define WITH(MARKER, NAME) MARKER double NAME##Of(double x) { return x; }
WITH(KOKKOS_INLINE_FUNCTION, mass)
using speed_t = double;
#define TYPED(NAME) KOKKOS_INLINE_FUNCTION NAME##_t NAME##Of(double x) { return x; }
TYPED(speed)
#define MARK(KIND) KOKKOS_##KIND
MARK(INLINE_FUNCTION) double heatOf(double x) { return x; }

// A marker before a whole definition is not the next function's.
#define DEFINE(NAME) double NAME(double x) { return x; }
#define FOR_DEVICE(NAME) KOKKOS_INLINE_FUNCTION DEFINE(NAME)
FOR_DEVICE(marked)
double next(double x) { return x; }

void sum(Kokkos::View<double *> out) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { out(i) = massOf(i) + speedOf(i) + heatOf(i) + marked(i) + next(i); });
  // CHECK: :[[@LINE-1]]:108: warning: device code calls 'next'{{.*}}[gpu-host-call]
}
