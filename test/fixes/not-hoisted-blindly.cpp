// A copy is taken whether or not the kernel gets to its use, and its name must be free in every build.
// RUN: %check-fix %s -- %stand-in
// RUN: clang++ -fsyntax-only %stand-in -DN=64 -Drestrict=__restrict__ -fopenmp %t.fixed/not-hoisted-blindly.cpp
#include <Kokkos_Core.hpp>

struct Clock {
  double m_end;
  int m_N, m_restrict;
  KOKKOS_INLINE_FUNCTION int steps() const { return int(m_end); }

  // FIXED-LABEL: void alwaysComputed(
  void alwaysComputed(Kokkos::View<double *> u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = steps(); });
    // FIXED-NEXT: = steps();
  }

  // The conversion traps on infinity, where a program has asked for traps.
  // FIXED-LABEL: void computedUnderACondition(
  void computedUnderACondition(Kokkos::View<double *> u, bool ends) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = ends ? steps() : 0; });
    // FIXED: ends ? self.steps() : 0
  }

  // The attribute counts the object as the first parameter, so the method stays as it is.
  KOKKOS_INLINE_FUNCTION double sum(const double *first, const double *second) const __attribute__((nonnull(2))) { return *first + (second ? *second : 0); }
  // FIXED-LABEL: void numberedParameters(
  void numberedParameters(Kokkos::View<double *> u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { const double x = i; u(i) = sum(&x, nullptr); });
    // FIXED: self.sum(&x, nullptr)
  }

  // FIXED-LABEL: void namesOfMacros(
  void namesOfMacros(Kokkos::View<double *> u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_N + m_restrict; });
    // FIXED: u(i) = local_N + local_restrict;
  }

  // FIXED-LABEL: void firstSection(
  void firstSection(Kokkos::View<double *> u) {
#pragma omp parallel sections
    {
      Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_end; });
#pragma omp section
      {}
    }
    // FIXED: u(i) = end;
  }
};
