// Edits that a CPU's compiler would take, and a GPU's reject.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>

double rhypot(double a, double b) { return 1 / (a * a + b * b); }

void run(Kokkos::View<double *> u) {
  // CHECK: :[[@LINE+2]]:{{.*}} warning: device code calls 'rhypot'
  // CHECK: note: no automatic fix: a GPU's compiler may have its own 'rhypot'
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = rhypot(i, 1); });
}

class Filter {
  template <int N> struct Table {
    double weights[N];
    KOKKOS_FUNCTION double at(int i) const { return weights[i]; }
  };
  Table<3> m_taps;

public:
  void apply(Kokkos::View<double *> u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_taps' has a private, local or unnamed type
    Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) *= m_taps.at(i); });
  }
};

struct Boundary {
  enum type { Wall, Open } type;
};
template <double (*Limit)(double)> struct Limiter {
  double theta = 1;
  KOKKOS_FUNCTION double of(double ratio) const { return Limit(theta * ratio); }
};
enum { X, Y };
template <auto... Axes> struct Stencil {
  double weight = 1;
  KOKKOS_FUNCTION double of(double value) const { return weight * value; }
};

class Solver {
  struct Cell {
    double density;
  };
  KOKKOS_FUNCTION static double minmod(double ratio) { return ratio < 1 ? ratio : 1; }
  Boundary m_boundary;
  Limiter<&minmod> m_limiter;
  Stencil<X, Y> m_stencil;
  double Cell::*m_field = nullptr;

public:
  void apply(Kokkos::View<double *> u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_boundary.type' has a private, local or unnamed type
    Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) = m_boundary.type == Boundary::Wall; });
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_limiter' has a private, local or unnamed type
    Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) = m_limiter.of(u(i)); });
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_stencil' has a private, local or unnamed type
    Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) = m_stencil.of(u(i)); });
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_field' has a private, local or unnamed type
    Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) = m_field != nullptr; });
  }
};
