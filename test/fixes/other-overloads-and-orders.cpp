// A copy must not change which overload runs, in this build or another, nor when the member is read.
// RUN: %check-no-fix %s -- %stand-in
// RUN: %check-no-fix --tool %s -- %stand-in
#include <Kokkos_Core.hpp>

#ifdef OTHER
#define INDICES(i, j) i, j
#define SUBCYCLE(step) for (int cycle = 0; cycle < 2; ++cycle) { step; }
#else
#define INDICES(i, j) i
#define SUBCYCLE(step) step
#endif

using Field = Kokkos::View<double *>;
struct Vector {
  double x;
  KOKKOS_FUNCTION double size() const { return 1; }
  KOKKOS_FUNCTION double size() { return 2; }
};
struct Grid {
  int width;
  KOKKOS_FUNCTION int cell(int i) const { return i; }
  KOKKOS_FUNCTION int cell(int i, int j) { return i + width * j; }
};

struct Solver {
  Vector m_gravity;
  Grid m_grid;
  double m_dt;

  void choice(Field u) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = (i ? m_gravity : Vector{0}).size(); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel
    // CHECK: no automatic fix: the kernel would make a const temporary of 'm_gravity'
  }
  void statementExpression(Field u) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = ({ m_gravity; }).size(); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel
    // CHECK: no automatic fix: the kernel would make a const temporary of 'm_gravity'
  }
  void arity(Field u) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(m_grid.cell(INDICES(i, 0))) = i; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel
    // CHECK: no automatic fix: the kernel may, in another build, hand a function non-const access to 'm_grid'
  }
  void repeated(Field u) {
    SUBCYCLE(Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) += m_dt; }); m_dt /= 2);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel
    // CHECK: no automatic fix: another build's macro may run later statements before this one
  }
};
