#pragma once
#include <Kokkos_Core.hpp>
#include <stddef.h>

struct Rod {
  double m_rate;
  void step(Kokkos::View<double *> u);
};
