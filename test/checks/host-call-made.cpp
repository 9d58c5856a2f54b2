// Constructors that have no body of their own.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Base { double scale; Base(int i) : scale(2 * i) {} };
struct Inheriting : Base { using Base::Base; };
struct MarkedBase { double scale; KOKKOS_FUNCTION MarkedBase(int i) : scale(2 * i) {} };
struct InheritingMarked : MarkedBase { using MarkedBase::MarkedBase; };
struct DefaultedInside { double scale = 1; DefaultedInside() = default; };
struct DefaultedOutside { double scale = 1; DefaultedOutside(); };
DefaultedOutside::DefaultedOutside() = default;

void run(Kokkos::View<double *> u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'Base{{.*}}', which has no device marker
    const Inheriting a(i);
    const InheritingMarked b(i);
    const DefaultedInside c;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'DefaultedOutside{{.*}}', which has no device marker
    const DefaultedOutside d;
    u(i) = a.scale + b.scale + c.scale + d.scale;
  });
}
