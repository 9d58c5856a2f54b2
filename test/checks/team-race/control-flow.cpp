// RUN: %check %s -- %kokkos-pch
// RUN: not %gpu-tidy --checks=-*,gpu-team-race --unjudged %s -- %kokkos 2>&1 | FileCheck --check-prefix=OPEN --implicit-check-not="keeps its own" %s
#include <Kokkos_Core.hpp>

using Team = Kokkos::TeamPolicy<>::member_type;
using Values = Kokkos::View<double *>;
using Kokkos::parallel_for;
using Kokkos::TeamThreadRange;

KOKKOS_FUNCTION void usedInTheNextRound(const Team &team, Values in, Values out) {
  double last = 0;
  for (int round = 0; round < 4; ++round) {
    // CHECK: :[[@LINE+3]]:{{.*}} warning: team range writes 'last'
    // CHECK: :[[@LINE+1]]:{{.*}} note: this use gets one thread's copy
    out(round) = last;
    parallel_for(TeamThreadRange(team, 8), [&](int k) { last = in(k); });
  }
}

KOKKOS_FUNCTION double usedPastAnotherBranch(const Team &team, Values in, bool search) {
  double found = 0;
  if (search)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'found'
    parallel_for(TeamThreadRange(team, 8), [&](int k) { if (in(k) > 0) found = in(k); });
  else
    found = 1;
  return found;
}

KOKKOS_FUNCTION void usedOnlyInAnotherBranch(const Team &team, Values in, Values out, bool squares) {
  double t = 0;
  if (squares)
    parallel_for(TeamThreadRange(team, 8), [&](int k) { t = in(k); out(k) = t * t; });
  else
    out(0) = t;
}

KOKKOS_FUNCTION void newInEachRound(const Team &team, Values in, Values out) {
  for (int round = 0; round < 4; ++round) {
    double t = 0;
    out(round) = t;
    parallel_for(TeamThreadRange(team, 8), [&](int k) { t = in(k); in(k) = t * t; });
  }
}

// The launch decides whether each thread has one iteration, whatever the names say.
void widthFromTheLaunch(Values in, Values out, int n) {
  parallel_for(Kokkos::TeamPolicy<>(4, n), KOKKOS_LAMBDA(const Team &team) {
    double mine = 0;
    parallel_for(TeamThreadRange(team, n), [&](int k) { mine = in(k); });
    parallel_for(TeamThreadRange(team, n), [&](int k) { out(team.league_rank() * n + k) = mine; });
  });
  const int team_size = 64;
  parallel_for(Kokkos::TeamPolicy<>(4, 32), KOKKOS_LAMBDA(const Team &team) {
    double last = 0;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'last'
    parallel_for(TeamThreadRange(team, team_size), [&](int k) { last = in(k); });
    Kokkos::single(Kokkos::PerTeam(team), [&] { out(team.league_rank()) = last; });
  });
}

KOKKOS_FUNCTION double noLaunchInSight(const Team &team, Values in, int team_size) {
  double mine = 0;
  // OPEN: :[[@LINE+1]]:{{.*}} remark: unjudged threads of a kernel: it is not known whether each thread keeps its own 'mine' on purpose
  parallel_for(TeamThreadRange(team, team_size), [&](int k) { mine = in(k); });
  return mine;
}
