// A copy shows in ways other than its value.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <memory>

using Field = Kokkos::View<double *>;
namespace cgs { double c = 3e10; }
namespace code { struct Speed { operator double(); } c; }
#ifdef CACHE
#define CACHED static const
namespace units = code;
#else
#define CACHED const
namespace units = cgs;
#endif

void light(Field u) {
  // CHECK: :[[@LINE+2]]:{{.*}} warning:
  // CHECK: note: no automatic fix: 'c' may mean something else in another build
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = units::c; });
}

// Another file may pass `state` itself.
double state[2];
void relax(double *out) {
  // CHECK: :[[@LINE+2]]:{{.*}} warning:
  // CHECK: note: no automatic fix: 'state' may change here
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { out[i] = state[0] + state[1]; });
}

struct Solver {
  double dt;
  [[deprecated]] double old;
  Field rho;
  std::shared_ptr<int> token;

  void cached(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build may make this variable static
    CACHED auto kernel = KOKKOS_LAMBDA(int i) { u(i) = dt; };
    Kokkos::parallel_for(2, kernel);
  }

  long counted() {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'rho' may change here
    auto kernel = KOKKOS_LAMBDA(int i) { rho(i) = 1; };
    const long owners = token.use_count();
    Kokkos::parallel_for(2, kernel);
    return owners;
  }

  void silenced(Field u) {
    // CHECK: :[[@LINE+5]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'old' is deprecated
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
      u(i) = old;
#pragma GCC diagnostic pop
    });
  }
};
