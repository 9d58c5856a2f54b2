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
