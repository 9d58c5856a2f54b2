// A switch may pick a class or a callee by any route that the compiler follows.
// RUN: %check-no-fix --tool %s -- %stand-in -DLAW=Steady -DDIM=2 -DREAL=double
#include <Kokkos_Core.hpp>
#include <memory>
#include <type_traits>

using Field = Kokkos::View<double *>;
struct Steady { double g; KOKKOS_FUNCTION double at(int i) const { return g * i; } };
struct Ramp { double g; KOKKOS_FUNCTION double at(int) { return ++g; } };
struct Setup { static constexpr int dim = DIM; };

template <class Law> struct ByArgument {
  // CHECK: :[[@LINE+3]]:{{.*}} warning:
  // CHECK: note: no automatic fix: another file or build may instantiate this call
  Law law;
  void run(Field u) { Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = law.at(i); }); }
};
void useLaw(Field u) { ByArgument<LAW>().run(u); }

struct ByConstant {
  // CHECK: :[[@LINE+3]]:{{.*}} warning:
  // CHECK: note: no automatic fix: another file or build may give 'law' another class
  std::conditional_t<Setup::dim == 2, Steady, Ramp> law;
  void run(Field u) { Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = law.at(i); }); }
};

struct ByCallee {
  double dt;
  void limit(double) {}
  void limit(float) { dt /= 2; }

  void overload(Field u, REAL cfl) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'dt' may change here
    auto kernel = KOKKOS_LAMBDA(int i) { u(i) = dt; };
    limit(cfl);
    Kokkos::parallel_for(2, kernel);
  }

  template <class Hook> void policy(Field u, Hook hook) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another file or build may instantiate this call
    auto kernel = KOKKOS_LAMBDA(int i) { u(i) = dt; };
    hook(dt);
    Kokkos::parallel_for(2, kernel);
  }
};
struct Idle { void operator()(double &) const {} };
void useHook(Field u) { ByCallee().policy(u, Idle()); }

// Without its destructor the class can be moved from.
class Movable {
  std::unique_ptr<Steady> law;

public:
  Movable() : law(new Steady) {}
#ifndef MOVABLE
  ~Movable() {}
#endif
  // CHECK: :[[@LINE+2]]:{{.*}} warning:
  // CHECK: note: no automatic fix: 'law' may be null
  void run(Field u, int n) { Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = law->g; }); }
};
