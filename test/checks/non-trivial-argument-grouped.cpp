// Kernels that copy one type, and leave its offending field alone, are one finding.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <string>

struct Grid {
  std::string name;
  int cells;
};
struct Inputs {
  std::string path;
  double rate;
};

void run(Kokkos::View<double *> u, Grid grid, Inputs inputs) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = grid.cells; });
  // CHECK: :[[@LINE-1]]:57: warning: captured variable 'grid' of type 'Grid'
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) += grid.cells; });
  // CHECK: :[[@LINE-1]]:58: note: this kernel copies it too, and does not touch that field either
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = inputs.rate; });
  // CHECK: :[[@LINE-1]]:57: warning: captured variable 'inputs' of type 'Inputs'
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = grid.name[0]; });
  // CHECK: :[[@LINE-1]]:57: warning: captured variable 'grid' of type 'Grid'
}
