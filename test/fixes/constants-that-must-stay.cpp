// A copy of a constant table is no constant, and a copy is const to GNU's typeof.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <iterator>

using Field = Kokkos::View<double *>;
struct Point { double x, y; };
constexpr int steps[2] = {1, 2};
constexpr int lattice[2][2] = {{1, 0}, {0, 1}};

void bound(Field u) {
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { const int &last = steps[1]; u(i) = Point{last, 1}.x + steps[i]; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
  // CHECK: note: no automatic fix: no local may stand for 'steps' here
}

#define POINT(row) Point{row[0], row[1]}
void narrowed(Field u) {
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = POINT(lattice[1]).y + lattice[i][0]; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
  // CHECK: note: no automatic fix: no local may stand for 'lattice' here
}

template <int Factor> KOKKOS_FUNCTION int times(int n) { return Factor * n; }
#define SCALED(table) times<table[0]>(table[i])
void inTemplateArgument(Field u) {
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = SCALED(steps); });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
  // CHECK: note: no automatic fix: no local may stand for 'steps' here
}

#define LARGER(a, b) ({ __typeof__(a) larger = (a); if ((b) > larger) larger = (b); larger; })
struct Limiter {
  double m_floor = 0.5, m_weights[2] = {1, 2};
  void clip(Field u) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = LARGER(m_floor, u(i)); });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: note: no automatic fix
  }
  void weigh(Field u) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { auto &weight = m_weights[i]; __typeof__(weight) sum = 0; u(i) = sum += weight; });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: note: no automatic fix: the kernel takes the declared type of 'm_weights'
  }
};

const double weights[3] = {1, 2, 4};
void sized(Field u) {
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { int count{std::size(weights)}; u(i) = count * weights[i]; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
  // CHECK: note: no automatic fix: no local may stand for 'weights' here
}

void inHelper(Field u) {
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { auto step = [=](int n) { return steps[n]; }; u(i) = Point{step(0), 1}.x * step(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
  // CHECK: note: no automatic fix: no local may stand for 'steps' here
}
