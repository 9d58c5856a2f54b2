// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include <Kokkos_Core.hpp>

#include "device_test.h"

using Team = Kokkos::TeamPolicy<>::member_type;

int main(int argc, char **argv) {
  Kokkos::ScopeGuard kokkos(argc, argv);
  double total = 0;
  Kokkos::parallel_reduce(Kokkos::TeamPolicy<>(4, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team, double &all) {
    double sum = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, 64), [&](int, double &partial) { partial += 1; }, sum);
#ifdef REMEDY
    Kokkos::single(Kokkos::PerTeam(team), [&] { all += sum; });
#else
    // FINDING: :[[@LINE+1]]:{{.*}} warning: every thread of the team adds 'sum'{{.*}}[gpu-team-race]
    all += sum;
#endif
  }, total);
  // BEFORE: wrong result
  return expect(int(total), 256);
}
