#pragma once

#include <Kokkos_Core.hpp>
#include <vector>

// Heat conduction along a rod of unit length whose ends are held at zero.
class Rod {
public:
  Rod(int cells, double diffusivity);

  void heatMiddle();
  void addHeat(const std::vector<double> &perCell);
  void step(double dt);
  double totalHeat() const;

private:
  int m_cells;
  double m_diffusivity;
  Kokkos::View<double *> m_temperature, m_next;
};
