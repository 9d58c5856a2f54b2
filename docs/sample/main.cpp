#include "rod.h"

#include <cstdio>

int main(int argc, char **argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const int cells = 101;

  Rod rod(cells, 0.01);
  rod.heatMiddle();
  std::vector<double> spot(cells);
  spot[cells / 4] = 10;
  rod.addHeat(spot);

  std::printf("heat at the start: %.4f\n", rod.totalHeat());
  for (int step = 0; step < 1000; ++step)
    rod.step(0.002);
  std::printf("heat at the end:   %.4f\n", rod.totalHeat());
}
