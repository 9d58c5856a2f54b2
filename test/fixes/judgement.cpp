// A reduction adds in another order, and a public method is open to all.
// RUN: %check-no-fix %s -- %stand-in
// RUN: %check-fix --fix-notes %s -- %stand-in
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;

double total(Field u) {
  double sum = 0;
  Kokkos::parallel_for(4, [&](int i) { sum += u(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
  // CHECK: note: write a reduction: Kokkos::parallel_reduce(..., KOKKOS_LAMBDA(..., double &partial) { partial += ...; }, sum)
  // FIXED: Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int i, double &partial) { partial += u(i); }, sum);
  return sum;
}

double startsAtOne(Field u) {
  double sum = 1;
  Kokkos::parallel_for(4, [&](int i) { sum += u(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
  // CHECK: note: write a reduction
  // LEFT: warning:{{.*}}[gpu-reference-capture]
  return sum;
}

class Solver {
  [[maybe_unused]] void clear(Field u) const;
  int m_hidden;
};
// FIXED: class Solver {
// FIXED-NEXT: public:
// FIXED-NEXT: void clear(Field u) const;
// FIXED-NEXT: private:

void Solver::clear(Field u) const {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
}
