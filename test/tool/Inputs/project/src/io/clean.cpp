#include <Kokkos_Core.hpp>

void clear(Kokkos::View<double *> x) {
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { x(i) = 0; });
}
