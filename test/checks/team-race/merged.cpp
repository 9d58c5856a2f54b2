// Further ways to mean each thread's own value, each beside the slip that looks like it.
// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

using Team = Kokkos::TeamPolicy<>::member_type;
using Values = Kokkos::View<double *>;
using Kokkos::parallel_for;
using Kokkos::TeamThreadRange;

KOKKOS_INLINE_FUNCTION void deposit(Values to, int row, double share) { Kokkos::atomic_add(&to(row), share); }

void shares(Values out, Values in) {
  parallel_for(Kokkos::TeamPolicy<>(4, Kokkos::AUTO, 8), KOKKOS_LAMBDA(const Team &team) {
    double byHelper = 0, bySum = 0, byThread = 0, byTeam = 0, total = 0;
    parallel_for(TeamThreadRange(team, 999), [&](int j) { byHelper += in(j), bySum += in(j), byThread += in(j); });
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'byTeam'
    parallel_for(TeamThreadRange(team, 999), [&](int j) { byTeam += in(j); });
    deposit(out, 0, byHelper);
    total += 0.5 * bySum;
    Kokkos::atomic_add(&out(1), total);
    Kokkos::single(Kokkos::PerThread(team), [&] { Kokkos::atomic_add(&out(2), byThread); });
    Kokkos::single(Kokkos::PerTeam(team), [&] { Kokkos::atomic_add(&out(3), byTeam); });
  });
}

void flags(Values out, Values in) {
  parallel_for(Kokkos::TeamPolicy<>(4, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
    int errors = 0;
    bool ok = true, failed = false, found = false;
    parallel_for(TeamThreadRange(team, 999), [&](int j) { if (in(j) < 0) ++errors, ok = false, failed = true; });
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'found'
    parallel_for(TeamThreadRange(team, 999), [&](int j) { if (in(j) > 9) found = true; });
    if (errors > 0) out(0) = 1;
    if (!ok) out(1) = 1;
    if (failed == true) out(3) = 1;
    if (!found) out(2) = 1;
  });
}

void ownState(Values out, Values in) {
  parallel_for(Kokkos::TeamPolicy<>(1, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
    unsigned seed = team.team_rank();
    parallel_for(TeamThreadRange(team, 999), [&](int j) { seed = seed * 5 + 1; out(j) = seed; });
    double x[3];
    parallel_for(TeamThreadRange(team, 999), [&](int j) { for (int d = 0; d < 3; ++d) x[d] = in(j) + d; out(j) = x[0] * x[2]; });
    parallel_for(TeamThreadRange(team, 999), [&](int j) { for (int d = 0; d < 3; ++d) x[d] = in(j) - d; out(j) = x[0] * x[2]; });
  });
}

void lanesAlone(Values out, Values in) {
  parallel_for(Kokkos::TeamPolicy<>(4, 1, 32), KOKKOS_LAMBDA(const Team &team) {
    double overThreads = 0, overLanes = 0;
    parallel_for(TeamThreadRange(team, 999), [&](int j) { overThreads += in(j); });
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'overLanes'
    parallel_for(Kokkos::ThreadVectorRange(team, 999), [&](int j) { overLanes += in(j); });
    out(team.league_rank()) = overThreads + overLanes;
  });
}
