// RUN: %check-fix %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <algorithm>

using Values = Kokkos::View<double *>;
using Team = Kokkos::TeamPolicy<>::member_type;

void unmarked(Values v) {
  // CHECK: :[[@LINE+2]]:27: warning: nvcc rejects a kernel lambda with no device marker; mark it with 'KOKKOS_LAMBDA' [gpu-lambda-restriction]
  // CHECK: :[[@LINE+1]]:11: note: launched on the device by 'parallel_for' here
  Kokkos::parallel_for(8, [=](int i) { v(i) = 1; });
  // FIXED: Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { v(i) = 1; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} mark it with 'KOKKOS_FUNCTION'
  Kokkos::parallel_for(8, [v](int i) { v(i) = 2; });
  // FIXED: Kokkos::parallel_for(8, [v] KOKKOS_FUNCTION (int i) { v(i) = 2; });
}

struct Scaled {
  Values v;
  void apply() const {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} mark it with 'KOKKOS_CLASS_LAMBDA'
    Kokkos::parallel_for(8, [=, *this](int i) { v(i) = 3; });
    // FIXED: Kokkos::parallel_for(8, KOKKOS_CLASS_LAMBDA(int i) { v(i) = 3; });
  }
  // Both fixes apply together.
  void hoisted() const {
    // CHECK-DAG: :[[@LINE+2]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: kernel {{.*}} through 'this'
    Kokkos::parallel_for(8, [=](int i) { v(i) = 4; });
    // FIXED: Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { {{.*}}(i) = 4; });
  }
};

// The plain lambda is the one bug: the wrapper's template argument and capture follow from it.
template <class Body> void each(int n, Body body) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { body(i); });
}
template <class T> void throughWrapper(Kokkos::View<T *> v) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker
  each(8, [=](int i) { v(i) = 5; });
  // FIXED: each(8, KOKKOS_LAMBDA(int i) { v(i) = 5; });
}
template void throughWrapper(Kokkos::View<int *>);
template void throughWrapper(Kokkos::View<float *>);

struct Built {
  Built(Values v) {
    // CHECK: :[[@LINE+3]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker; mark it for the device
    // CHECK: :[[@LINE+2]]:{{.*}} note: no automatic fix: with a marker, the lambda would break another of nvcc's rules
    // LEFT: warning: nvcc rejects a kernel lambda with no device marker
    Kokkos::parallel_for(8, [=](int i) { v(i) = 6; });
  }
};

// A method is one bug, however many kernels it has.
class Solver {
  void relax(Values v);
  struct Sweep {};
  Values state;

public:
  // A private tag in the policy is no part of the lambda.
  void sweep() { Kokkos::parallel_for(Kokkos::RangePolicy<Sweep>(0, 8), *this); }
  KOKKOS_FUNCTION void operator()(Sweep, int i) const { state(i) = 0; }
};
void Solver::relax(Values v) {
  // CHECK: :[[@LINE+3]]:27: warning: nvcc rejects a device lambda in 'relax', which is private or protected; make the method public, or move the lambda to a free function
  // CHECK: :[[@LINE-11]]:8: note: 'relax' is declared here
  // LEFT: warning: nvcc rejects a device lambda in 'relax'
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { v(i) = 7; });
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { v(i) = 8; });
}

// The reference has a check of its own, and the missing marker goes with it.
void byReference(Values v, double scale) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[gpu-reference-capture]
  Kokkos::parallel_for(8, [&](int i) { v(i) = scale; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[gpu-reference-capture]
  Kokkos::parallel_for(8, [&] KOKKOS_FUNCTION(int i) { v(i) = scale; });
}

#ifndef KOKKOS_IF_ON_HOST
#define KOKKOS_IF_ON_HOST(code) KOKKOS_STRIP code
#define KOKKOS_IF_ON_DEVICE(code)
#define KOKKOS_STRIP(...) __VA_ARGS__
#endif
void onePass(Values v, double bias) {
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) {
    v(i) = 0;
    // LEFT: warning: {{.*}} in the device pass only
    // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects or miscompiles a device lambda that captures 'bias' in the device pass only; put '(void)bias;' at its top
    KOKKOS_IF_ON_DEVICE((v(i) += bias;))
  });
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) {
    v(i) = 0;
    // LEFT: warning: {{.*}} in the host pass only
    // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects or miscompiles a device lambda that captures 'bias' in the host pass only
    KOKKOS_IF_ON_HOST((v(i) += bias;))
  });
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) {
    KOKKOS_IF_ON_DEVICE((v(i) += bias;))
    KOKKOS_IF_ON_HOST((v(i) -= bias;))
  });
}

#ifdef KOKKOS_ENABLE_CUDA
#define PROJECT_LAMBDA(...) [=] __device__(__VA_ARGS__)
#else
#define PROJECT_LAMBDA(...) [=](__VA_ARGS__)
#endif

template <class Space> void correct(Values v, Kokkos::View<double *, Kokkos::HostSpace> h, double *first) {
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 8), [=](int i) { h(i) = 1; });
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 8), [=](int i) { h(i) = 2; });
  Kokkos::parallel_for(8, PROJECT_LAMBDA(int i) { v(i) = 1; });
  std::sort(first, first + 8, [](double a, double b) { return a > b; });
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(1, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 8), [&](int i) { v(i) = 1; });
  });
#ifndef KOKKOS_ENABLE_CUDA
  Kokkos::parallel_for(8, [=](int i) { v(i) = 1; });
#endif
}

// A CPU-only configuration is checked when the program runs.
void onlyOnHostBuilds(Values v) {
  if (std::is_same<Kokkos::DefaultExecutionSpace, Kokkos::DefaultHostExecutionSpace>::value)
    Kokkos::parallel_for(8, [=](int i) { v(i) = 1; });
}
