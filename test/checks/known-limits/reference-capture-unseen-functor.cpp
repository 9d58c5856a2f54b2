// Another file binds the field to a local.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Scale {
  Kokkos::View<double *> u;
  const double &factor;
  KOKKOS_FUNCTION void operator()(int i) const { u(i) *= factor; }
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-reference-capture]
};

Scale makeScale();
void scale(int n) { Kokkos::parallel_for(n, makeScale()); }
