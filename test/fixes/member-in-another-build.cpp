// A method stays a method where another build makes one of its constants a member.
// RUN: %check-fix %s -- %stand-in
// RUN: clang++ -fsyntax-only -w %stand-in -DRUNTIME %t.fixed/member-in-another-build.cpp
#include <Kokkos_Core.hpp>

struct Gas {
#ifdef RUNTIME
  double gamma = 2;
#else
  static constexpr double gamma = 1.4;
#endif
  KOKKOS_FUNCTION double p(double x) const { return x * gamma; }
  // FIXED: {{^}}  KOKKOS_FUNCTION double p(double x) const
  void run(Kokkos::View<double *> v) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { v(i) = p(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
  }
};
