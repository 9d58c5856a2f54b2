// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include <Kokkos_Core.hpp>

#include "device_test.h"

using Team = Kokkos::TeamPolicy<>::member_type;

int raced() {
  Kokkos::View<int> result("result");
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(1, 32), KOKKOS_LAMBDA(const Team &team) {
    int sum = 0;
#ifdef REMEDY
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, 64), [&](int, int &partial) { partial += 1; }, sum);
#else
    // FINDING: :[[@LINE+1]]:{{.*}} warning: team range writes 'sum'{{.*}}[gpu-team-race]
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 64), [&](int) { sum += 1; });
#endif
    Kokkos::single(Kokkos::PerTeam(team), [&] { result() = sum; });
  });
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), result)();
}

// The check is silent on these: scratch, and shares that are merged. Each adds 64.
int merged() {
  Kokkos::View<int> atomic("atomic");
  int reduced = 0;
  Kokkos::parallel_reduce(Kokkos::TeamPolicy<>(1, 32), KOKKOS_LAMBDA(const Team &team, int &all) {
    int scratch, a = 0, b = 0, c = 0;
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 64), [&](int) {
      scratch = 1;
      a += scratch, b += scratch, c += scratch;
    });
    Kokkos::atomic_add(&atomic(), a);
    all += b;
    team.team_reduce(Kokkos::Sum<int>(c));
    Kokkos::single(Kokkos::PerTeam(team), [&] { all += c; });
  }, reduced);
  return reduced + Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), atomic)();
}

int main(int argc, char **argv) {
  Kokkos::ScopeGuard kokkos(argc, argv);
  // BEFORE: wrong result: 194, not 256
  return expect(raced() + merged(), 256);
}
