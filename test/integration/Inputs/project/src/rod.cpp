#include "rod.h"

void Rod::step(Kokkos::View<double *> u) {
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { u(i) = m_rate; });
}
