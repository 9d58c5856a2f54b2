// The code of docs/porting.md, in one file.
// RUN: %{flagged}
// RUN: %{rejected}
// RUN: %{fix-notes}
// RUN: %{works}
// FINDING-DAG: warning: {{.*}}[gpu-this-capture]
// FINDING-DAG: warning: {{.*}}[gpu-host-memory]
// FINDING-DAG: warning: {{.*}}[gpu-host-call]
// FINDING-DAG: warning: {{.*}}[gpu-lambda-restriction]
// FINDING-DAG: warning: {{.*}}[gpu-reference-capture]
// BEFORE: error:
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

double power = 4;

static double profile(double x) { return x * (1 - x); }

void Rod::warm() {
  Kokkos::parallel_for(m_grid->cells, KOKKOS_LAMBDA(int i) { m_heat(i) += power * profile(i * m_grid->dx); });
}

void Rod::step() { warm(); }

double Rod::total() const {
  const auto heat = m_heat;
  double sum = 0;
  Kokkos::parallel_for(m_grid->cells, [&](int i) { sum += heat(i); });
  return sum;
}

// The driver.
#include "device_test.h"

int main(int argc, char **argv) {
  Kokkos::ScopeGuard kokkos(argc, argv);
  const Grid grid{8, 0.125};
  Rod rod(&grid);
  rod.step();
  return expect(static_cast<long>(100 * rod.total()), 525);
}
