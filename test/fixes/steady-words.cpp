// What ordinary codes vary between their builds stands in the way of no fix.
// RUN: %check-fix %s -- %stand-in
// RUN: clang++ -fsyntax-only -w %stand-in -DOTHER %t.fixed/steady-words.cpp
#include <Kokkos_Core.hpp>
#include <cmath>

using Field = Kokkos::View<double *>;
constexpr int ghosts = 2;
#ifdef OTHER
#define AT(i, j) ((i) + (j) * nx)
#define OFFSET ghosts
#define SQRT sqrtf
#define ALIGNED alignas(32)
void elsewhere() { const double dt = 1, scale = dt; }
#else
#define AT(i, j) ((i) * ny + (j))
#define OFFSET 0
#define SQRT sqrt
#define ALIGNED
#endif

struct Solver {
  double m_dt;

  // FIXED-LABEL: void step(
  // FIXED: const auto dt = m_dt;
  void step(Field u, int nx, int ny, double scale) {
#ifdef OTHER
    { const auto &scale = u; }
    const double depth = 1;
#else
    const double depth = 0;
#endif
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) {
      ALIGNED double rate = SQRT(scale) + depth;
      // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_dt'
      u(AT(i, OFFSET)) = rate * m_dt;
    });
  }
};
