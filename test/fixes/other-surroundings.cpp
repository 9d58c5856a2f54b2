// A copy stands before the kernel's statement in every build, so its names, its type and its place must hold in all.
// RUN: %check-no-fix %s -- %stand-in -std=c++20 -DMHD -DNDEBUG
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cassert>
#include <span>

using Field = Kokkos::View<double *>;
template <class Body> double sum(Body body) { double total; Kokkos::parallel_reduce(4, body, total); return total; }
KOKKOS_INLINE_FUNCTION double first(double *row) { return *row; }

#ifdef OTHER
#define CACHED static
#define WIDTH(bits) : bits
#define CONST const
struct dual_t { double value, slope; };
using Number = dual_t;
using Level = unsigned;
#else
#define CACHED
#define WIDTH(bits)
#define CONST
using Number = double;
using Level = int;
#endif
#ifndef REAL
#define REAL double
#endif
#define COOLING 1
#ifdef OTHER
#undef COOLING
#define COOLING 0
#endif

namespace magnetic { double mu0 = 1; }
#ifdef MHD
using namespace magnetic;
#endif
extern double cooling_rate;

struct Statements {
  double m_dt;

  void afterAnEmptyMacro() {
    CACHED double total = sum(KOKKOS_LAMBDA(int, double &partial) { partial += m_dt; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build may start this statement earlier
  }

  void afterSkippedText(Field u) {
#ifdef OTHER
    u(0) =
#endif
    sum(KOKKOS_LAMBDA(int, double &partial) { partial += m_dt; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build may start this statement earlier
  }

  void afterAPragma(double &total) {
#pragma omp atomic
    total += sum(KOKKOS_LAMBDA(int, double &partial) { partial += m_dt; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build may start this statement earlier
  }

  void acrossAPragma(Field u) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_dt; };
#pragma omp taskwait
    // CHECK: :[[@LINE-2]]:{{.*}} warning:
    // CHECK: :[[@LINE-2]]:1: note: no automatic fix: 'm_dt' may change here
    Kokkos::parallel_for(4, body);
  }
};

struct Names {
  double dt;

  void broughtInUnderTheSameSwitch(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
#ifdef MHD
      u(i) = mu0;
      // CHECK: :[[@LINE-1]]:{{.*}} warning:
      // CHECK: note: no automatic fix: 'mu0' may mean something else in another build
#endif
    });
  }

  void afterAReturnOnASwitch(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { if (!COOLING) return; u(i) = cooling_rate; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: a build that switches this use off may not define 'cooling_rate'
  }

  void hiddenByASkippedLocal(Field u) {
#ifdef OTHER
    const double dt = this->dt / 2;
#endif
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = dt + this->dt; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build has a local 'dt' here
  }
};

struct Types {
  REAL m_overridable;
  Number m_aliased;
  unsigned m_narrowed WIDTH(4);
  Level m_level : 4;
  double m_rows[2][2];

  void run(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_overridable; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build may give 'm_overridable' another kind of type
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_aliased; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build may give 'm_aliased' another kind of type
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_narrowed - 1; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build may give 'm_narrowed' another kind of type
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_level - 1; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: no variable has the type of the bit-field 'm_level'
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = m_rows[i][0]; assert(first(m_rows[i] + 1) > 0); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build uses 'm_rows' here
  }
};

struct Methods {
  KOKKOS_INLINE_FUNCTION double weight(int i) CONST { return i; }

  void run(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = weight(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel calls 'weight' on the object
  }
};

struct ThisBuild {
  double m_weights[2];

  void writtenByARangeAlgorithm(Field u, std::span<double> weights) {
    const auto body = KOKKOS_LAMBDA(int i) { u(i) = m_weights[i]; };
    std::ranges::fill(weights, 7.0);
    // CHECK: :[[@LINE-2]]:{{.*}} warning:
    // CHECK: :[[@LINE-2]]:{{.*}} note: no automatic fix: 'm_weights' may change here
    Kokkos::parallel_for(2, body);
  }

  struct Timer { ~Timer(); };
  void capturedAndNotUsed(Field u, double scale, Timer &timer) {
    Kokkos::parallel_for(4, [u, &scale, &timer](int i) { u(i) = scale; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'timer' cannot be copied without effects
  }
};
