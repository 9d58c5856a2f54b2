// A macro that expands to just its argument in this build stays, since another build gives it more to do.
// RUN: %check-fix %s -- %stand-in
#include <Kokkos_Core.hpp>

#ifdef FLAT
#define PICK(flat, deep) flat
#define SCALED(x) ((x) / 100)
#else
#define PICK(flat, deep) deep
#define SCALED(x) x
#endif

struct Grid { double dx; };

struct Solver {
  double m_dz;
  Grid m_grid;

  // FIXED-LABEL: void picked(
  // FIXED: u(i) = PICK(1., dz) + SCALED(SCALED(dz));
  void picked(Kokkos::View<double *> u) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_dz'
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = PICK(1., m_dz) + SCALED(SCALED(this->m_dz)); });
  }

  // FIXED-LABEL: void partlyWithin(
  // FIXED: u(i) = PICK(Grid(), m_grid).dx;
  // LEFT: warning: kernel reads member 'm_grid'
  void partlyWithin(Kokkos::View<double *> u) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_grid'
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = PICK(Grid(), m_grid).dx; });
  }
};

double spacing = 5;

// FIXED-LABEL: void ofGlobal(
// FIXED: local_spacing = spacing;
// FIXED: u(i) = SCALED(local_spacing);
void ofGlobal(Kokkos::View<double *> u) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}'spacing'
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = SCALED(spacing); });
}
