// nvcc folds no structured binding outside a function, not even a constant one.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Spacing { double dx, dy; };
const auto [dx, dy] = Spacing{0.5, 0.25};

void ofTheProgram(Kokkos::View<double *> area) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { area(i) = dx; });
  // CHECK: :[[@LINE-1]]:60: warning: code on the device uses 'dx', which is in host memory [gpu-host-memory]
  // CHECK: note: 'dx' is a host variable
}

void ofTheKernel(Kokkos::View<double *> area) {
  const Spacing cell{dx, dy};
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { const auto [width, height] = cell; area(i) = width * height; });
}
