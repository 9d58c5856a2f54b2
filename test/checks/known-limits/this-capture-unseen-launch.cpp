// Nothing in this file shows that the lambda is a kernel.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

template <class Body> void launchDefinedElsewhere(int n, const Body &body);

struct Solver {
  double dt;
  void step(double *u, int n) {
    launchDefinedElsewhere(n, [=](int i) { u[i] = dt; });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
  }
};
