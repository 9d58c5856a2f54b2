// To nvcc, an instantiation that breaks the rules of constexpr is a host function.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Dual {
  double value;
  KOKKOS_FUNCTION Dual(double x) : value(x) {}
  KOKKOS_FUNCTION Dual operator*(const Dual &other) const { return value * other.value; }
};
template <class T> constexpr T square(const T &x) { return x * x; }
template <class T> constexpr const T &first(const T &x, const T &) { return x; }
template <class T> constexpr T cube(T x) { T result; result = x * x * x; return result; }

double start();
struct Base {
  KOKKOS_FUNCTION Base(double) {}
};
struct Derived : Base {
  using Base::Base;
  double offset = start();
};

void run(Kokkos::View<double *> u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    u(i) = square(u(i)) + first(Dual(1), Dual(2)).value;
    u(i) += square(Dual(i)).value;
    // CHECK-DAG: :[[@LINE-1]]:13: warning: device code calls 'square'{{.*}}[gpu-host-call]
    u(i) += cube(u(i));
    // CHECK-DAG: :[[@LINE-1]]:13: warning: device code calls 'cube'{{.*}}[gpu-host-call]
    u(i) += Derived(i).offset;
    // CHECK-DAG: warning: device code calls 'start'{{.*}}[gpu-host-call]
  });
}
