// An initialiser in parentheses has no type in a template, or after an error.
// RUN: %check %s -- %stand-in
// RUN: not %tidy %s -- %stand-in -DBROKEN 2>&1 | FileCheck %s
#include <Kokkos_Core.hpp>

template <class Make> void inTemplate(Make make, int n) {
  auto made(make(n));
  made.resize(n);
  double local[4];
  double *values = local;
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { values[i] = made.data()[i]; });
  // CHECK: :[[@LINE-1]]:50: warning: code on the device reaches host memory through 'values'
}

template <class T> void byAddress(int n) {
  double *values = new double[n];
  T keeper(&values);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { values[i] = 0; });
}

#ifdef BROKEN
double *allocate(int);

void afterError(int n) {
  auto made(undeclared, n);
  made.resize(n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { made.data()[i] = 0; });
}

void ofWrongArguments(int n) {
  double *values = allocate(n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    int notFromAPointer(values, i);
    Kokkos::View<Undeclared> invalid(*values);
    Kokkos::RangePolicy<> noSuchConstructor(values);
    values[i] = 0;
  });
}
#endif
