// Wrappers that are a plain loop in this build, and a launch in another.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <type_traits>

using Field = Kokkos::View<double *>;

struct Simd {};
struct Ranged {};
#define LOOP_PATTERN Simd
#define HOST_PATTERN Simd
#ifdef KOKKOS_ENABLE_CUDA
using Usual = Ranged;
#else
using Usual = Simd;
#endif

template <class... Given> void start(Given &&...given) { Kokkos::parallel_for(given...); }
template <class Body> void plainLoop(int n, const Body &body) {
  for (int i = 0; i < n; ++i)
    body(i);
}

template <class Body> void byOverload(Simd, int n, const Body &body) {
  for (int i = 0; i < n; ++i)
    body(i);
}
template <class Body> void byOverload(Ranged, int n, const Body &body) { start(n, body); }

template <class Body> void byDefault(int n, const Body &body) {
  std::conditional_t<true, LOOP_PATTERN, Ranged> pattern;
  byOverload(pattern, n, body);
}

template <class Pattern, class Body> void byArgument(int n, Body body) {
  if constexpr (std::is_same_v<Pattern, Simd>)
    plainLoop(n, body);
  else
    Kokkos::parallel_for(n, body);
}

constexpr bool launches = false;
template <class Body> void byConstant(int n, Body body) {
  if constexpr (launches)
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { body(i); });
  else
    for (int i = 0; i < n; ++i)
      body(i);
}

template <class Pattern> struct Runner {
  template <class Body> static void run(int n, Body body) { Kokkos::parallel_for(n, body); }
};
template <> struct Runner<Simd> {
  template <class Body> static void run(int n, Body body) { plainLoop(n, body); }
};

struct Clear {
  Field u;
  KOKKOS_FUNCTION void operator()(int i) const { u(i) = 0; }
};

void deviceViewsAreRight(int n) {
  const Field u("u", n);
  byOverload(LOOP_PATTERN(), n, KOKKOS_LAMBDA(int i) { u(i) = 0; });
  byDefault(n, KOKKOS_LAMBDA(int i) { u(i) = 0; });
  byDefault(n, Clear{u});
  byArgument<Usual>(n, KOKKOS_LAMBDA(int i) { u(i) = 0; });
  byConstant(n, KOKKOS_LAMBDA(int i) { u(i) = 0; });
  Runner<Usual>::run(n, KOKKOS_LAMBDA(int i) { u(i) = 0; });
}

struct Solver {
  double dt;

  void theBuildPicks(double *u, int n) {
    byOverload(LOOP_PATTERN(), n, KOKKOS_LAMBDA(int i) { u[i] = dt; });
    // CHECK: :[[@LINE-1]]:65: warning: kernel reads member 'dt'{{.*}}[gpu-this-capture]
    byOverload(Usual(), n, KOKKOS_LAMBDA(int i) { u[i] = dt; });
    // CHECK: :[[@LINE-1]]:58: warning: kernel reads member 'dt'{{.*}}[gpu-this-capture]
    byDefault(n, KOKKOS_LAMBDA(int i) { u[i] = dt; });
    // CHECK: :[[@LINE-1]]:48: warning: kernel reads member 'dt'{{.*}}[gpu-this-capture]
    byArgument<LOOP_PATTERN>(n, KOKKOS_LAMBDA(int i) { u[i] = dt; });
    // CHECK: :[[@LINE-1]]:63: warning: kernel reads member 'dt'{{.*}}[gpu-this-capture]
    byConstant(n, KOKKOS_LAMBDA(int i) { u[i] = dt; });
    // CHECK: :[[@LINE-1]]:49: warning: kernel reads member 'dt'{{.*}}[gpu-this-capture]
  }

  void theCallerPicks(double *u, int n) {
    byOverload(Simd(), n, KOKKOS_LAMBDA(int i) { u[i] = dt; });
    byOverload(HOST_PATTERN(), n, KOKKOS_LAMBDA(int i) { u[i] = dt; });
    byArgument<Simd>(n, KOKKOS_LAMBDA(int i) { u[i] = dt; });
    Runner<Simd>::run(n, KOKKOS_LAMBDA(int i) { u[i] = dt; });
  }
};

void onlyEverALoop(int n) {
  const Field u("u", n);
  plainLoop(n, KOKKOS_LAMBDA(int i) { u(i) = 0; });
  // CHECK: :[[@LINE-1]]:39: warning: code on the host reaches device memory through 'u' [gpu-host-memory]
}
