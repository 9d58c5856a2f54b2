// Everyday code around a launch does not stand in the way of a fix.
// RUN: %check-fix %s -- %stand-in
// RUN: %check-fix --tool %s -- %stand-in
// RUN: clang++ -fsyntax-only %stand-in -DOTHER -DNX=8 %t.fixed/ordinary.cpp
#include <Kokkos_Core.hpp>
#include <cstdio>

#ifdef OTHER
using Real = float;
#else
using Real = double;
#endif
using Field = Kokkos::View<Real *>;
void query(const char *, Real *);

template <class Body> void profiled(int n, const Body &body) {
#ifdef OTHER
  std::printf("launching %d\n", n);
  for (int i = 0; i < n; ++i)
    body(i);
#else
  Kokkos::parallel_for(n, body);
#endif
}

struct Solver {
  Real m_dt, m_dx[3];
  int m_NX;
  void read() { query("dt", &m_dt); }

  // FIXED-LABEL: void intoAParameter(
  void intoAParameter(int &count) {
    Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int i, int &sum) { sum += i < m_NX; }, count);
    // FIXED-NEXT: const auto local_NX = m_NX;
  }

  // FIXED-LABEL: Real intoALocal(
  Real intoALocal() {
    Real total = 0;
    Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int, Real &sum) { sum += m_dt; }, total);
    // FIXED: { sum += dt; }
    return total;
  }

  // FIXED-LABEL: void throughAWrapperWithBackEnds(
  void throughAWrapperWithBackEnds(Field u) {
    profiled(4, KOKKOS_LAMBDA(int i) {
      u(i) = m_dx[0];
#ifdef OTHER
      u(i) *= m_dx[2];
#endif
    });
    // FIXED: u(i) *= dx[2];
  }
};

void allReduce(double *);
struct Stepper {
  double m_step = 1;
  void advance(Kokkos::View<double *> u) {
#ifdef WITH_MPI
    allReduce(&m_step);
#endif
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) += m_step; });
    // FIXED: u(i) += step;
  }
};
