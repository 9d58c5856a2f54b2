// In some build, nvcc would reject each of these functions with a marker.
// RUN: %check-no-fix %s -- %stand-in -DNDEBUG
// RUN: %check-no-fix --tool %s -- %stand-in -DNDEBUG
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cassert>
#include <cmath>

const double degree = std::acos(-1.0) / 180;
#ifdef EXACT
const double pi = std::acos(-1.0);
#else
constexpr double pi = 3.14;
#endif
const double turn = 2 * pi;
constexpr double cfl = 0.5, least = 0, most = 1;
double scale;

double inDegrees(double x) {
#ifdef DEGREES
  x *= degree;
#endif
  return x;
}
double inTurns(double x) { return x * turn; }
double clamped(double x) { return std::clamp(cfl, least, most) * x; }
struct Weight {
  double value, factor = 1;
  Weight(double x) : value(x)
#ifdef SCALED
    , factor(scale)
#endif
  {}
};
double prefetched(const double *x) {
#ifdef PREFETCH
  __builtin_prefetch(x);
#endif
  return *x;
}

#ifndef SPECIES
#define SPECIES 2
#endif
double mixed(double x) { double parts[SPECIES] = {}; return parts[0] + x; }
struct State {
  double density = 1;
#ifdef SCALED
  double factor = scale;
#endif
  double min() const;
};
double initial(double x) { return State().density * x; }
double asserted(const State &s) { assert(s.min() > 0); return s.density; }

void run(Kokkos::View<double *> u, Kokkos::View<State *> states) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    u(i) = inDegrees(i);
    // CHECK: :[[@LINE-1]]:12: warning: device code calls 'inDegrees'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'inDegrees' has code for another build
    u(i) += inTurns(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'inTurns'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'inTurns' uses a variable of the host
    u(i) += clamped(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'clamped'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'clamped' uses a variable of the host
    u(i) += Weight(i).value;
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'Weight::Weight'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'Weight' has code for another build
    u(i) += prefetched(&u(i));
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'prefetched'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'prefetched' has code for another build
    u(i) += mixed(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'mixed'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'mixed' has code for another build
    u(i) += initial(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'initial'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'initial' has code for another build
    u(i) += asserted(states(i));
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'asserted'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'asserted' has code for another build
  });
}
