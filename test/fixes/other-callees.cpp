// A call between the copy and the launch may reach other code in another build, or in another file.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
using Field = Kokkos::View<double *>;

template <class T> void adapt(const T &) {}
#ifdef OTHER
void adapt(double &dt) { dt *= 2; }
#endif
struct Overloaded {
  double dt;
  void run(Field u) {
    const auto kernel = KOKKOS_LAMBDA(int i) { u(i) = dt; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    adapt(dt);
    Kokkos::parallel_for(2, kernel);
  }
};

template <class T> struct Hook { static void call(T &) {} };
#ifdef OTHER
template <> struct Hook<double> { static void call(double &dt) { dt = 5; } };
#endif
struct Specialised {
  double dt;
  void run(Field u) {
    const auto kernel = KOKKOS_LAMBDA(int i) { u(i) = dt; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    Hook<double>::call(dt);
    Kokkos::parallel_for(2, kernel);
  }
};

#ifdef OTHER
#define HOOK virtual
#else
#define HOOK
#endif
struct Base { HOOK void prepare() {} };
struct Overridden : Base {
  double dt;
  void run(Field u) {
    const auto kernel = KOKKOS_LAMBDA(int i) { u(i) = dt; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    prepare();
    Kokkos::parallel_for(2, kernel);
  }
};

struct Fixed { static void apply(double &) {} };
struct Halving { static void apply(double &dt) { dt /= 2; } };
#ifndef POLICY
#define POLICY Fixed
#endif
struct ByMacro {
  double dt;
  void run(Field u) {
    const auto kernel = KOKKOS_LAMBDA(int i) { u(i) = dt; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    POLICY::apply(dt);
    Kokkos::parallel_for(2, kernel);
  }
};

template <class Policy> struct ByParameter {
  double dt;
  void run(Field u) {
    const auto kernel = KOKKOS_LAMBDA(int i) { u(i) = dt; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    Policy::apply(dt);
    Kokkos::parallel_for(2, kernel);
  }
};

template struct ByParameter<Fixed>;
#ifdef OTHER
template struct ByParameter<Halving>;
#endif

__attribute__((weak)) void userWork() {}
struct Replaced {
  double dt;
  void run(Field u) {
    const auto kernel = KOKKOS_LAMBDA(int i) { u(i) = dt; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    userWork();
    Kokkos::parallel_for(2, kernel);
  }
};

struct Aliased {
  double dt;
  void run(Field u) {
    const auto kernel = KOKKOS_LAMBDA(int i) { u(i) = dt; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
#ifdef OTHER
    double &step = dt;
#else
    double step = 1;
#endif
    step *= 2;
    Kokkos::parallel_for(2, kernel);
  }
};

struct Pair { double re, im; };
struct Punned {
  double re, im;
  void run(Field u) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = reinterpret_cast<const Pair &>(re).im; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel may need more than a copy holds of 're'
  }
};

#ifndef MAGNETIC
#define MAGNETIC 1
#endif
extern double permeability;
void switchedOff(Field u) {
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { if (MAGNETIC) u(i) = permeability; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
  // CHECK: note: no automatic fix: a build that switches this use off may not define 'permeability'
}
