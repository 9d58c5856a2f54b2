#pragma once
#include <Kokkos_Core.hpp>

struct Grid {
  int cells;
  double dx;
};

class Rod {
public:
  explicit Rod(const Grid *grid) : m_grid(grid), m_heat("heat", grid->cells) {}
  void step();
  double total() const;

private:
  void warm();

  const Grid *m_grid;
  Kokkos::View<double *> m_heat;
};
