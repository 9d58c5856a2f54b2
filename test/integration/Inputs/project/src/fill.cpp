#include <Kokkos_Core.hpp>

void fill(Kokkos::View<double *> u) {
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { u(i) = 0; });
}
