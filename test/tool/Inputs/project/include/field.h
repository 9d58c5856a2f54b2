#pragma once
#include <Kokkos_Core.hpp>

struct Field {
  double m_scale = 2;
  void scale(Kokkos::View<double *> x) const {
    Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { x(i) *= m_scale; });
  }
};
