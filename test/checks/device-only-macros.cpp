// A CPU build drops what only the device runs.
// RUN: %check %s -- %stand-in
// RUN: not %gpu-tidy --whole-program=false --unjudged %s -- %stand-in | FileCheck %s --check-prefix=LIST
#include <Kokkos_Core.hpp>
#ifndef KOKKOS_IF_ON_HOST
#define KOKKOS_STRIP(...) __VA_ARGS__
#define KOKKOS_IF_ON_HOST(CODE) { KOKKOS_STRIP CODE }
#define KOKKOS_IF_ON_DEVICE(CODE) {}
#endif

struct Scale { double factor; };

struct Solver {
  double factor;

  void both(Kokkos::View<double *> u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
      // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'factor' through 'this'
      KOKKOS_IF_ON_HOST((u(i) *= factor;))
      // LIST: :[[@LINE+1]]:7: remark: unjudged pointer or View use: this build drops the code in 'KOKKOS_IF_ON_DEVICE'
      KOKKOS_IF_ON_DEVICE((u(i) *= 2 * factor;))
    });
  }

  void namesakes(Kokkos::View<double *> u, Scale scale) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
      (void)this, (void)scale;
      KOKKOS_IF_ON_HOST((u(i) *= factor;))
      KOKKOS_IF_ON_DEVICE((u(i) *= scale.factor;))
      KOKKOS_IF_ON_DEVICE((const double factor = 2; u(i) *= factor;))
    });
  }
};
