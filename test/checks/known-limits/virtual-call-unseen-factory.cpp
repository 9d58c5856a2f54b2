// Another file builds the object with 'new'.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Shape {
  KOKKOS_FUNCTION virtual double area() const = 0;
};
const Shape *makeShape();

void measure(Kokkos::View<double *> u) {
  const Shape *shape = makeShape();
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { u(0) = shape->area(); });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-virtual-call]
}
