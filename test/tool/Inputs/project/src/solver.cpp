#include "field.h"

void damp(Kokkos::View<double *> x, volatile double rate) {
  Kokkos::parallel_for(8, [&](int i) { x(i) *= rate; });
}

#if __has_include(<sources.h>)
struct Sources {
  double m_heat = 1;
  void add(Kokkos::View<double *> x) const {
    Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { x(i) += m_heat; });
  }
};
#endif
