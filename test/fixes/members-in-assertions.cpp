// A debug build reads these members, so each kernel needs 'this' there.
// RUN: %check-no-fix %s -- %stand-in -DNDEBUG
#include <Kokkos_Core.hpp>
#include <cassert>

using Field = Kokkos::View<double *>;

struct Grid {
  int m_cells;
};

struct Aliased : Grid {
  using Base = Grid;
  double m_gain;
  void run(Field u) {
    Kokkos::parallel_for(2, [this, u] KOKKOS_FUNCTION(int i) { assert(i < Base::m_cells); u(i) = m_gain; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'm_gain'
    // CHECK: note: no automatic fix: {{.*}}'m_cells'
  }
};

struct AfterLoop {
  double gain;
  int n;
  void run(Field u, int *counts) {
    for (int n = 0; n < 2; ++n)
      counts[n] = 0;
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { assert(i < n); u(i) = gain; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'gain'
    // CHECK: note: no automatic fix: {{.*}}'n'
  }
};

#ifndef NDEBUG
struct Limits { int m_limit; };
#else
struct Limits {};
#endif

struct Checked : Limits {
  double m_gain;
  void run(Field u) {
    Kokkos::parallel_for(2, [this, u] KOKKOS_FUNCTION(int i) { assert(i < m_limit); u(i) = m_gain; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'm_gain'
    // CHECK: note: no automatic fix
  }
};
