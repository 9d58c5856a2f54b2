// A switch may choose a member's type, its size, a base or a callee without an #if in sight.
// RUN: %check-no-fix %s -- %stand-in -DCELLS=8
#include <Kokkos_Core.hpp>
#include <assert.h>
using Values = Kokkos::View<double *>;
using Kokkos::parallel_for;

struct Ideal { double g; KOKKOS_FUNCTION double p(double r) const { return g * r; } };
struct Table { double last; KOKKOS_FUNCTION double p(double r) { return last = r; } };
namespace ideal { using Law = Ideal; struct Gas : Ideal {}; }
namespace table { using Law = Table; struct Gas : Table {}; }
template <bool> struct Pick { using type = Ideal; };
template <> struct Pick<true> { using type = Table; };
template <int> struct Geometry : Ideal {};
template <> struct Geometry<3> : Table {};
struct Fixed { double dx; static void update(double &) {} void regrid() {} };
struct Adaptive { double dx; static void update(double &dt) { dt /= 2; } void regrid() { dx /= 2; } };

#ifndef EOS
#define EOS Ideal
#endif
#ifdef OTHER
constexpr bool tabulated = true;
using Control = Adaptive;
namespace physics = table;
using namespace table;
#define DIM 3
#define DEBUG_ONLY(x)
#else
constexpr bool tabulated = false;
using Control = Fixed;
namespace physics = ideal;
using namespace ideal;
#define DIM 2
#define DEBUG_ONLY(x) x
#endif
using Picked = Pick<tabulated>::type;

struct Solver {
  EOS byMacro;
  Picked byConstant;
  Geometry<DIM> bySpecialisation;
  physics::Gas byNamespace;
  Gas byDirective;
  double bySize[CELLS];
  DEBUG_ONLY(int limit;)
  double dt;

  void types(Values v) {
    parallel_for(2, KOKKOS_LAMBDA(int i) { v(i) = byMacro.p(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build may give 'byMacro' another kind of type
    parallel_for(2, KOKKOS_LAMBDA(int i) { v(i) = byConstant.p(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build may give 'byConstant' another kind of type
    parallel_for(2, KOKKOS_LAMBDA(int i) { v(i) = bySpecialisation.p(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build may give 'bySpecialisation' another kind of type
    parallel_for(2, KOKKOS_LAMBDA(int i) { v(i) = byNamespace.p(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build may give 'byNamespace' another kind of type
    parallel_for(2, KOKKOS_LAMBDA(int i) { v(i) = byDirective.p(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build may give 'byDirective' another kind of type
    parallel_for(2, KOKKOS_LAMBDA(int i) { v(i) = bySize[i]; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build may give 'bySize' another kind of type
  }
  void absent(Values v) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning:
    parallel_for(2, KOKKOS_LAMBDA(int i) { assert(i < limit); v(i) = dt; });
  }
  void callee(Values v) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning:
    const auto body = KOKKOS_LAMBDA(int i) { v(i) += dt; };
    Control::update(dt);
    parallel_for(1, body);
  }
};

struct Derived : Control {
  void run(Values v) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning:
    const auto body = KOKKOS_LAMBDA(int i) { v(i) += dx; };
    regrid();
    parallel_for(1, body);
  }
};
