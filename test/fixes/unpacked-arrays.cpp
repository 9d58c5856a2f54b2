// A structured binding copies an array, and what it copies is read like any other code.
// RUN: %check-no-fix %s -- %stand-in
// RUN: %check-no-fix --tool %s -- %stand-in
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;

constexpr int directions[2][2] = {{0, 1}, {1, 0}};
double along(int q) { auto [x, y] = directions[q]; return x + y; }

void stream(Field u) {
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int q) { u(q) = along(q); });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-call]
  // CHECK: note: no automatic fix: 'along' uses a variable of the host
  double origin[2] = {1, 2};
  Kokkos::parallel_for(1, [&](int i) { auto [x, y] = origin; x += i; u(i) = x * y; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-reference-capture]
  // CHECK: note: no automatic fix: the kernel unpacks 'origin'
}

struct Stepper {
  int m_stage = 0;
  int next() { return m_stage++; }
  double step(Field u) {
    auto kernel = KOKKOS_LAMBDA(int i) { u(i) = m_stage; };
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: note: no automatic fix: 'm_stage' may change here
    const double weights[2][2] = {{1, 2}, {3, 4}};
    auto [a, b] = weights[next()];
    Kokkos::parallel_for(1, kernel);
    return a + b;
  }
};

#ifdef FIXED_SIZE
enum { species = 5 };
#else
int species = 5;
#endif
void count(Field u) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = species; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
  // CHECK: note: no automatic fix: another build may lack 'species', or have another
}
