// RUN: %check %s -- %stand-in
// RUN: %check --tool %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <new>

using Field = Kokkos::View<double *>;

double density(double x) { return 2 * x; }
KOKKOS_FUNCTION double pressure(double x) {
  return density(x);
  // CHECK: :[[@LINE-1]]:10: warning: device code calls 'density', which has no device marker and exists only on the host [gpu-host-call]
  // CHECK: :[[@LINE+5]]:50: note: reached through this call to 'pressure'
  // CHECK: :[[@LINE+19]]:12: note: reached through this call to 'energy'
  // CHECK: :[[@LINE+17]]:11: note: launched on the device by 'parallel_for' here
  // CHECK: :[[@LINE-7]]:8: note: mark 'density' with 'KOKKOS_FUNCTION'
}
KOKKOS_FUNCTION double energy(double x) { return pressure(x); }

struct Vector {
  explicit Vector(double x) : x(x) {}
  double x;
};
struct Pair {
  double a = 0, b = 0;
  double sum() const { return a + b; }
};
Pair operator-(Pair p) { return {-p.a, -p.b}; }
template <class T> T square(T x) { return x * x; }

void calls(Field u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    u(i) = energy(i);
    u(i) += Vector(i).x;
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'Vector::Vector'{{.*}}[gpu-host-call]
    u(i) += Pair().sum();
    // CHECK: :[[@LINE-1]]:20: warning: device code calls 'Pair::sum'{{.*}}[gpu-host-call]
    u(i) += (-Pair()).a;
    // CHECK: :[[@LINE-1]]:14: warning: device code calls 'operator-'{{.*}}[gpu-host-call]
    u(i) += square(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'square'{{.*}}[gpu-host-call]
    u(i) += std::rand();
    // CHECK: :[[@LINE-1]]:18: warning: device code calls 'rand', which has no device marker and exists only on the host [gpu-host-call]
    // CHECK: :[[@LINE-12]]:11: note: launched on the device by 'parallel_for' here
  });
}

struct Unmarked {
  Field u;
  void operator()(int i) const { u(i) = 0; }
};
void functor(Field u, int n) {
  Kokkos::parallel_for(n, Unmarked{u});
  // CHECK: :[[@LINE-1]]:11: warning: device code calls 'Unmarked::operator()', which has no device marker and exists only on the host [gpu-host-call]
  // CHECK: :[[@LINE-5]]:8: note: mark 'Unmarked::operator()' with 'KOKKOS_FUNCTION'
}

// A macro call with no semicolon does not lend its marker to what follows.
#define DEFINE_ZERO(name) KOKKOS_FUNCTION double name() { return 0; }
DEFINE_ZERO(zero)
double one() { return 1; }
void afterMacro(Field u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = zero() + one(); });
  // CHECK: :[[@LINE-1]]:66: warning: device code calls 'one'{{.*}}[gpu-host-call]
}

#ifdef __CUDACC__
#define PROJECT_DEVICE __host__ __device__
#else
#define PROJECT_DEVICE
#endif
PROJECT_DEVICE double markedByProject() { return 1; }
KOKKOS_FUNCTION double markedWhereDeclared();
double markedWhereDeclared() { return 1; }
constexpr double constant(double x) { return x; }
void log(int);

void allowed(Field u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    Pair pair, copy = pair;
    new (&copy) Pair;
    const auto local = [](double x) { return x; };
    assert(i >= 0);
    std::printf("%d\n", i);
    u(i) = std::sqrt(local(i)) + markedByProject() + markedWhereDeclared() + constant(i);
#ifndef __CUDA_ARCH__
    log(i);
#endif
  });
}

double usualStep();
double unusedStep();
KOKKOS_FUNCTION double advanced(double x, double step = usualStep()) { return x + step; }
// CHECK: :[[@LINE-1]]:57: warning: device code calls 'usualStep'{{.*}}[gpu-host-call]
KOKKOS_FUNCTION double retarded(double x, double step = unusedStep()) { return x - step; }

void defaultArguments(Kokkos::View<double *> u) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = advanced(1) + retarded(1, 2); });
}

// No instantiation is seen to take the last branch, which is for wrong arguments.
void unknownOrder();
template <int Order> void shapes(Field u) {
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) {
    u(i) = 0;
    if constexpr (Order == 0)
      u(i) = 1;
    else if constexpr (Order == 1)
      u(i) = i;
    else
      unknownOrder();
  });
}
