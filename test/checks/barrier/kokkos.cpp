// RUN: %check-fix --fix-notes %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

using Kokkos::parallel_for;
using Kokkos::TeamThreadRange;
using Team = Kokkos::TeamPolicy<>::member_type;
using Scratch = Kokkos::View<double *, Kokkos::DefaultExecutionSpace::scratch_memory_space, Kokkos::MemoryUnmanaged>;
using Table = Kokkos::View<double **>;

void missing(int teams, int lo, int hi, Table a, Kokkos::View<bool *> any) {
  const Kokkos::TeamPolicy<> policy(teams, Kokkos::AUTO);
  parallel_for(policy, KOKKOS_LAMBDA(const Team &crew) {
    const int row = crew.league_rank();
    Scratch s(crew.team_scratch(0), hi + 1);
    parallel_for(TeamThreadRange(crew, lo - 1, hi), [&](int i) { s(i) = a(row, i); });
    // CHECK: :[[@LINE+4]]:{{.*}} warning: thread {{.*}} reads 's(i)', which
    // CHECK: :[[@LINE+3]]:5: note: put 'crew.team_barrier();' before this statement
    // FIXED: {{^}}    crew.team_barrier();
    // FIXED-NEXT: {{^}}    parallel_for(TeamThreadRange(crew, lo, hi)
    parallel_for(TeamThreadRange(crew, lo, hi), [&](int i) { a(teams + row, i) = s(i); });
  });
  parallel_for(policy, KOKKOS_LAMBDA(const Team &team) {
    const int row = team.league_rank();
    any(row) = false;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: thread i = {{.*}} writes 'any(row)'
    parallel_for(TeamThreadRange(team, hi), [&](int i) { if (a(row, i) > 0) any(row) = true; });
  });
}

void divergent(int teams, int n) {
  parallel_for(Kokkos::TeamPolicy<>(teams, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
    // LEFT: warning: only some threads
    // CHECK: :[[@LINE+2]]:{{.*}} warning: only some threads of a block reach this barrier
    // CHECK: note: this does not give each thread the same number of turns
    parallel_for(TeamThreadRange(team, n), [&](int) { team.team_barrier(); });
    // LEFT: warning: only some threads
    // CHECK: :[[@LINE+1]]:{{.*}} warning: only some threads of a block reach this barrier
    Kokkos::single(Kokkos::PerTeam(team), [&] { team.team_barrier(); });
    if (team.team_rank() >= n) return;
    // LEFT: warning: thread team rank
    // CHECK: :[[@LINE+1]]:{{.*}} warning: thread team rank = 0 reaches this barrier and thread team rank = 1 of its block does not
    team.team_barrier();
  });
}

void correct(int teams, int n, Table a) {
  parallel_for(Kokkos::TeamPolicy<>(teams, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
    const int row = team.league_rank();
    if (a(row, n) < 0) return;
    Scratch s(team.team_scratch(0), n), t(team.team_scratch(0), n), own(team.thread_scratch(0), 1);
    double sum = 0;
    Kokkos::parallel_reduce(TeamThreadRange(team, n), [&](int i, double &part) { part += s(i) = 1; }, sum);
    if (sum > 0) team.team_barrier();
    parallel_for(TeamThreadRange(team, n), [&](int i) { own(0) += t(i) = s(n - 1 - i); });
    Kokkos::single(Kokkos::PerTeam(team), [&](double &all) { all = 1; }, sum);
    parallel_for(TeamThreadRange(team, n), [&](int i) { s(i) = t(0); });
    Kokkos::single(Kokkos::PerTeam(team), [&] { s(0) += 1; });
    parallel_for(TeamThreadRange(team, team.team_size()), [&](int) { team.team_barrier(); });
  });
}
