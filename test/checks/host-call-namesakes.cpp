// These look as if the device had them, and nvcc drops the kernel that calls them.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

template <class T> T max(T a, T b) { return a > b ? a : b; }
struct Shape {
  double area;
  virtual ~Shape() = default;
};
struct Plain {
  double area;
  ~Plain() = default;
};

void run(Kokkos::View<double *> u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    u(i) = max(u(i), 1.0) + Plain{2}.area;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'max', which has no device marker
    u(i) += max<double>(i, 1);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'Shape::~Shape', which has no device marker
    Shape shape;
  });
}
