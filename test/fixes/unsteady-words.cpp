// A fix may rest on a word that builds define differently only if they differ in a number, the precision, a marker or a check.
// RUN: %check-fix %s -- %stand-in
// RUN: clang++ -fsyntax-only -w %stand-in -DOTHER %t.fixed/unsteady-words.cpp
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;
struct Exact { KOKKOS_FUNCTION static double flux(double *) { return 1; } };
struct Rough { KOKKOS_FUNCTION static double flux(const double *) { return 2; } };

#ifdef OTHER
#define GHOSTS 2
#define REAL float
#define AT(i, j) ((j) * 4 + (i))
#define VERTICAL z
#define CHECK(holds) if (!(holds)) __builtin_trap()
#define PARAMETER const
#define MAYBE_REFERENCE &
#define EXTENT(n) n
using Riemann = Exact;
#else
#define GHOSTS 1
#define REAL double
#define AT(i, j) ((i) * 4 + (j))
#define VERTICAL y
#define CHECK(holds) (void)sizeof(holds)
#define PARAMETER static constexpr
#define MAYBE_REFERENCE
#define EXTENT(n) 4
using Riemann = Rough;
#endif
#define PICK(first, second) first

struct Axis { double h; };
struct Grid { Axis y, z; };

struct Solver {
  double m_dt, m_inflow[2];
  Grid m_grid;
  PARAMETER double gamma = 2;
#ifdef OTHER
  int count = 3;
#else
  enum { count = 2 };
#endif
  bool limitStep() { return (m_dt /= 2) > 0; }
  KOKKOS_FUNCTION int offset(int i) const { return count * i; }

  // FIXED-LABEL: void steady(
  // FIXED: const auto dt = m_dt;
  void steady(Field u) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_dt'
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { CHECK(i >= 0); const REAL step = m_dt; u(AT(i, GHOSTS)) = step; });
  }

  // LEFT: warning: kernel reads member 'm_grid'
  // LEFT: no automatic fix: 'VERTICAL' may mean something else in another build
  void picksMember(Field u) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_grid'
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = m_grid.VERTICAL.h; });
  }

  // LEFT: warning: kernel reads member 'm_inflow'
  // LEFT: no automatic fix: the kernel may, in another build, hand a function non-const access to 'm_inflow'
  void picksCallee(Field u) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_inflow'
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = Riemann::flux(m_inflow); });
  }

  // LEFT: warning: kernel reads member 'm_dt'
  // LEFT: no automatic fix: 'PARAMETER' may mean something else in another build
  void needsObject(Field u) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_dt'
    Kokkos::parallel_for(2, [this, u] KOKKOS_FUNCTION(int i) { u(i) = gamma * m_dt; });
  }

  // LEFT: warning: kernel reads member 'm_dt'
  // LEFT: no automatic fix: 'MAYBE_REFERENCE' may mean something else in another build
  void bindsLocal(Field u) {
    auto MAYBE_REFERENCE step = m_dt;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_dt'
    auto fill = KOKKOS_LAMBDA(int i) { u(i) = m_dt; };
    step *= 5;
    Kokkos::parallel_for(2, fill);
  }

  // LEFT: warning: kernel reads member 'm_dt'
  // LEFT: no automatic fix:
  void checksInBetween(Field u) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_dt'
    auto fill = KOKKOS_LAMBDA(int i) { u(i) = m_dt; };
    CHECK(limitStep());
    Kokkos::parallel_for(2, fill);
  }

  // LEFT: warning: kernel reads member 'm_dt'
  // LEFT: no automatic fix: 'm_dt' may change here
  void selectsTarget(Field u, double spare) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_dt'
    auto fill = KOKKOS_LAMBDA(int i) { u(i) = m_dt; };
    PICK(spare, m_dt) = 3;
    Kokkos::parallel_for(2, fill);
  }

  int halved() { auto MAYBE_REFERENCE step = m_dt; step /= 2; return 2; }
  // LEFT: warning: kernel reads member 'm_dt'
  // LEFT: no automatic fix: 'm_dt' may change here
  void callsWhatMayBind(Field u) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_dt'
    Kokkos::parallel_for(halved(), KOKKOS_LAMBDA(int i) { u(i) = m_dt; });
  }

  // FIXED-LABEL: void callsMethod(
  // FIXED: u(i) = self.offset(i);
  void callsMethod(Field u) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel calls {{.*}}'offset'
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = offset(i); });
  }
};

// LEFT: warning: kernel captures 'u' by reference
// LEFT: no automatic fix: another build has another capture list
void picksCaptures(Field u) {
  // CHECK: :[[@LINE+1]]:{{.*}} [gpu-reference-capture]
  Kokkos::parallel_for(2, PICK([&], [=])(int i) { u(i) = 0; });
}

// LEFT: warning: device code calls 'summed'
// LEFT: no automatic fix: 'summed' has code for another build
double summed(int n) { double parts[EXTENT(n)]; parts[0] = n; return parts[0]; }
void callsHelper(Field u) {
  // CHECK: :[[@LINE+1]]:{{.*}} [gpu-host-call]
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = summed(i); });
}

// LEFT: warning: device code calls 'floored'
// LEFT: no automatic fix: 'floored' uses a variable of the host
constexpr float tiny = 1e-9;
KOKKOS_INLINE_FUNCTION REAL larger(const REAL &a, const REAL &b) { return a < b ? b : a; }
REAL floored(REAL x) { return larger(x, tiny); }
void callsWithConstant(Field u) {
  // CHECK: :[[@LINE+1]]:{{.*}} [gpu-host-call]
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = floored(u(i)); });
}
