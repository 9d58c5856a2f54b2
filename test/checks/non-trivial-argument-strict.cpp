// RUN: %check --option=gpu-non-trivial-argument.Strict=true %s -- %kokkos-pch
// RUN: %check --prefixes=OFF %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <string>

using Field = Kokkos::View<double *>;

struct Point {
  double x;
  KOKKOS_FUNCTION Point(const Point &other) : x(other.x) {}
};

struct Named {
  Field u;
  std::string name;
  KOKKOS_FUNCTION void operator()(int i) const { u(i) = 0; }
};

struct State {
  Field u, v;
};

void launch(Field u, Point point, const Named &named, State state, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = point.x; });
  // CHECK: :[[@LINE-1]]:57: warning: captured variable 'point' of type 'Point' is copied to the device byte by byte, but it is not trivially copyable [gpu-non-trivial-argument]
  // CHECK: :[[@LINE-2]]:11: note: launched on the device by 'parallel_for' here
  // CHECK: :[[@LINE-17]]:19: note: 'Point' is not trivially copyable
  Kokkos::parallel_for(n, named);
  // CHECK: :[[@LINE-1]]:27: warning: functor of type 'Named' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { state.u(i) = state.v(i); });
}
