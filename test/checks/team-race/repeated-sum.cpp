// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
using Teams = Kokkos::TeamPolicy<>;
using Team = Teams::member_type;
using Matrix = Kokkos::View<double **>;

double plain(Matrix a, Kokkos::View<double *> y, int n) {
  double total = 0;
  Kokkos::parallel_reduce(Teams(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team, double &partial) {
    const int row = team.league_rank();
    double sum = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, n), [&](int k, double &own) { own += a(row, k); }, sum);
    // CHECK: :[[@LINE+1]]:5: warning: every thread of the team adds 'sum'
    partial += sum;
  }, total);
  return total;
}

double scaled(Matrix a, Kokkos::View<double *> y, int n) {
  double total = 0;
  Kokkos::parallel_reduce(Teams(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team, double &partial) {
    const int row = team.league_rank();
    double sum = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, n), [&](int k, double &own) { own += a(row, k); }, sum);
    // CHECK: :[[@LINE+1]]:5: warning: every thread of the team adds 'sum'
    partial += y(row) * sum;
  }, total);
  return total;
}

double bySingle(Matrix a, Kokkos::View<double *> y, int n) {
  double total = 0;
  Kokkos::parallel_reduce(Teams(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team, double &partial) {
    const int row = team.league_rank();
    double sum = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, n), [&](int k, double &own) { own += a(row, k); }, sum);
    Kokkos::single(Kokkos::PerTeam(team), [&] { partial += sum; });
  }, total);
  return total;
}

double byFirstThread(Matrix a, Kokkos::View<double *> y, int n) {
  double total = 0;
  Kokkos::parallel_reduce(Teams(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team, double &partial) {
    const int row = team.league_rank();
    double sum = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, n), [&](int k, double &own) { own += a(row, k); }, sum);
    if (team.team_rank() == 0) partial += sum;
  }, total);
  return total;
}

double afterOthersLeft(Matrix a, Kokkos::View<double *> y, int n) {
  double total = 0;
  Kokkos::parallel_reduce(Teams(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team, double &partial) {
    const int row = team.league_rank();
    double sum = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, n), [&](int k, double &own) { own += a(row, k); }, sum);
    if (team.team_rank() != 0) return;
    partial += sum;
  }, total);
  return total;
}

double shared(Matrix a, Kokkos::View<double *> y, int n) {
  double total = 0;
  Kokkos::parallel_reduce(Teams(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team, double &partial) {
    const int row = team.league_rank();
    double sum = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, n), [&](int k, double &own) { own += a(row, k); }, sum);
    partial += sum / team.team_size();
  }, total);
  return total;
}

double sharedBefore(Matrix a, Kokkos::View<double *> y, int n) {
  double total = 0;
  Kokkos::parallel_reduce(Teams(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team, double &partial) {
    const int row = team.league_rank();
    double sum = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, n), [&](int k, double &own) { own += a(row, k); }, sum);
    sum /= team.team_size();
    partial += sum;
  }, total);
  return total;
}

double ofOneThread(Matrix a, Kokkos::View<double *> y, int n) {
  double total = 0;
  Kokkos::parallel_reduce(Teams(n, 1), KOKKOS_LAMBDA(const Team &team, double &partial) {
    const int row = team.league_rank();
    double sum = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, n), [&](int k, double &own) { own += a(row, k); }, sum);
    partial += sum;
  }, total);
  return total;
}
