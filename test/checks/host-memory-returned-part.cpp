// A method that only hands out a part of its object reads nothing, but its caller does.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;

struct Mesh {
  Field m_weights;
  KOKKOS_FUNCTION const Field &weights() const { return m_weights; }
};

void weigh(Field out) {
  const Mesh *mesh = new Mesh;
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { out(i) = mesh->weights()(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: code on the device reaches host memory through 'mesh'
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { out(i) = &mesh->weights() == nullptr; });
}
