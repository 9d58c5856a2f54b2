// RUN: %check --prefixes=DEVICE,HOST,VIRTUAL %s -- %stand-in
// RUN: %check --prefixes=DEVICE,VIRTUAL --option=gpu-host-memory.UnifiedMemory=managed %s -- %stand-in
// RUN: %check --prefixes=VIRTUAL --option=gpu-host-memory.UnifiedMemory=system %s -- %stand-in
// RUN: %check --prefixes=VIRTUAL --option=gpu-host-memory.UnifiedMemory=system --tool %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Shape {
  KOKKOS_FUNCTION virtual double area() const { return 1; }
};

double run(int n) {
  const Kokkos::View<double *> u("u", n);
  const double *heap = new double[n];
  const Shape *shape = new Shape;
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = heap[i]; });
  // DEVICE: :[[@LINE-1]]:{{.*}} warning: code on the device reaches host memory through 'heap'
  // NOLINTNEXTLINE(gpu-lambda-restriction): nvcc rejects this on any machine.
  Kokkos::parallel_for(n, [u, &n] KOKKOS_FUNCTION(int i) { u(i) = n; });
  // DEVICE: :[[@LINE-1]]:{{.*}} warning: kernel captures 'n' by reference
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = shape->area(); });
  // VIRTUAL: :[[@LINE-1]]:{{.*}} warning: virtual call to 'area' on the device
  return u(0);
  // HOST: :[[@LINE-1]]:{{.*}} warning: code on the host reaches device memory through 'u'
}
