// RUN: %check-fix --fix-notes %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Disk {
  double radius;
};
Disk disk;
Kokkos::View<double *> table;
double total;

void aliases(int n) {
  auto &shape = disk;
  const auto& values = table;
  // FIXED: auto shape = disk;
  // FIXED-NEXT: const auto values = table;
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { values(i) = shape.radius; });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { values(i) += shape.radius; });
}

void written(Kokkos::View<double *> out, int n) {
  double &sum = total;
  // FIXED: double &sum = total;
  sum = 0;
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = sum; });
  // LEFT: :[[@LINE-1]]:59: warning: code on the device uses 'sum'{{.*}}[gpu-host-memory]
}
