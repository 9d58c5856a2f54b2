// A static member is a global, also where 'this' stands before it.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

template <class T> struct Gas {
  static T gamma;
  static constexpr T floor = 1;
};

template <class T> struct Solver : Gas<T> {
  void run(Kokkos::View<T *> u) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the device uses 'this->gamma', which is in host memory [gpu-host-memory]
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = this->gamma; });
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = this->floor; });
  }
};
template struct Solver<double>;
