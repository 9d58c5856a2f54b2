// Copying a View reads its count of owners, which these do not have yet.
// RUN: %check-no-fix %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;

struct Solver {
  Field density;
  double dt;
  Field flux;
  Solver() : density("density", 4), dt(stableStep()), flux("flux", 4) {}
  KOKKOS_FUNCTION double sound(int i) const { return 1 + density(i); }
  double stableStep() const {
    double sum = 0;
    Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int i, double &part) { part += sound(i); }, sum);
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: note: no automatic fix: a copy of '*this' may read a member that is not constructed
    return sum;
  }
};

struct Plasma {
  bool magnetic = false;
  double energy = total();
  Field field{"field", 4};
  double total() const {
    double sum = 0;
    Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int i, double &part) { if (magnetic) part += field(i); }, sum);
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: note: no automatic fix: a copy of 'field' may read a member that is not constructed
    return sum;
  }
};
