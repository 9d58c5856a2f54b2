// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

using Team = Kokkos::TeamPolicy<>::member_type;
using Values = Kokkos::View<double *>;
using Kokkos::parallel_for;
using Kokkos::TeamThreadRange;
using Kokkos::ThreadVectorRange;

KOKKOS_FUNCTION double reductionsAndSingle(const Team &team, Values in) {
  double all = 0, once = 0;
  Kokkos::parallel_reduce(TeamThreadRange(team, 8), [&](int, double &rows) {
    double row = 0;
    Kokkos::parallel_reduce(ThreadVectorRange(team, 8), [&](int k, double &part) { part += in(k); }, row);
    Kokkos::single(Kokkos::PerThread(team), [&] { rows += row; });
  }, all);
  Kokkos::single(Kokkos::PerTeam(team), [&] { once = 1; });
  return all + once;
}

struct Span {
  double *data;
  double &first;
  KOKKOS_FUNCTION void operator+=(double x) { Kokkos::atomic_add(data, x); }
  KOKKOS_FUNCTION void set(int k, double x) { data[k] = x; }
};

KOKKOS_FUNCTION double sharedMemory(const Team &team, Values out, double *pointer) {
  auto part = Kokkos::subview(out, Kokkos::ALL);
  double &alias = out(0);
  Span span{pointer, alias};
  parallel_for(TeamThreadRange(team, 8), [&](int k) {
    part(k) = 1;
    pointer[k] = 2;
    *pointer = 2;
    span.data[0] = 3;
    span.first = 3;
    span.set(k, 3);
    span += 3;
    if (k == 0) alias = 4;
    Kokkos::atomic_add(&alias, 1.0);
  });
  return part(0) + *pointer + alias + span.data[0] + span.first;
}

KOKKOS_FUNCTION void elementPerIndex(const Team &team, Values in, Values out) {
  double mine[8];
  parallel_for(TeamThreadRange(team, 8), [&](int k) { const int slot = 7 - k; mine[slot] = in(k); });
  parallel_for(TeamThreadRange(team, 8), [&](int k) { out(k) = mine[7 - k]; });
}

// Each thread's own copy is just what these want.
KOKKOS_FUNCTION double scratch(const Team &team, Values in, Values out) {
  double t, row[2], inner;
  int j;
  parallel_for(TeamThreadRange(team, 8), [&](int k) {
    t = in(k);
    t *= t;
    for (j = 0; j < 2; ++j) row[j] = t;
    Kokkos::parallel_reduce(ThreadVectorRange(team, 8), [&](int l, double &part) { part += in(l); }, inner);
    out(k) = row[0] + row[1] + inner;
  });
  parallel_for(TeamThreadRange(team, 8), [&](int k) { t = out(k); out(k) = t * t; });
  t = 0;
  return t;
}

struct Generator {
  unsigned state;
  KOKKOS_FUNCTION unsigned next() { return state = state * 5 + 1; }
};
KOKKOS_FUNCTION unsigned randomNumbers(const Team &team, Values out) {
  Generator generator{unsigned(team.team_rank())};
  parallel_for(TeamThreadRange(team, 8), [&](int k) { out(k) = generator.next(); });
  return generator.state;
}

KOKKOS_FUNCTION double partialSum(const Team &team, Values in) {
  double mine = 0;
  parallel_for(TeamThreadRange(team, 8), [&](int k) { mine += in(k); });
  return mine;
}

double merged(Values in, Values out) {
  double result = 0;
  Kokkos::parallel_reduce(Kokkos::TeamPolicy<>(4, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team, double &all) {
    double a = 0, b = 0, c = 0, d = 0;
    bool failed = false;
    parallel_for(TeamThreadRange(team, 8), [&](int k) {
      a += in(k), b += in(k), c += in(k), d += in(k), all += in(k);
      if (in(k) < 0) failed = true;
    });
    const double scaled = 2 * a;
    Kokkos::atomic_add(&out(0), scaled + 1);
    Kokkos::atomic_add(&out(1), partialSum(team, in));
    team.team_reduce(Kokkos::Sum<double>(b));
    out(2) = b;
    all += c;
    const int thread = team.team_rank();
    out(4 + thread) = d;
    if (failed) out(3) = 1;
  }, result);
  return result;
}

template <class Member> KOKKOS_FUNCTION void mergedInTemplate(const Member &team, Values in, Values out) {
  double a = 0, b = 0;
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 8), [&](int k) { a += in(k), b += in(k); });
  team.team_reduce(Kokkos::Sum<double>(a));
  out(team.team_rank()) = b;
}

template <class Member, class View> KOKKOS_FUNCTION double viewInTemplate(const Member &team, View v) {
  auto row = v;
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 8), [&](int) { row(0) = 1, row[0] = 1, row.first = 1; });
  return row(0);
}

void oneThreadOrHost(Values in, Kokkos::View<double *, Kokkos::HostSpace> host) {
  parallel_for(Kokkos::TeamPolicy<>(4, 1), KOKKOS_LAMBDA(const Team &team) {
    double total = 0;
    parallel_for(TeamThreadRange(team, 8), [&](int k) { total += in(k); });
    in(8 + team.league_rank()) = total;
  });
  parallel_for(Kokkos::TeamPolicy<Kokkos::Serial>(4, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
    double total = 0;
    parallel_for(TeamThreadRange(team, 8), [&](int k) { total += host(k); });
    host(8 + team.league_rank()) = total;
  });
}

KOKKOS_FUNCTION double cpuVariant(const Team &team, Values in) {
  double total = 0;
#ifdef KOKKOS_ENABLE_CUDA
  Kokkos::parallel_reduce(TeamThreadRange(team, 8), [&](int k, double &part) { part += in(k); }, total);
#else
  parallel_for(TeamThreadRange(team, 8), [&](int k) { total += in(k); });
#endif
  return total;
}

// A range as wide as the team has one iteration for each lane.
KOKKOS_FUNCTION double keptPerLane(const Team &team, Values in, int vector_length, int left) {
  int lane = 0;
  Kokkos::parallel_scan(ThreadVectorRange(team, vector_length), [&](int, int &before, bool last) {
    if (last) lane = before;
    ++before;
  });
  const int batch = left < vector_length ? left : vector_length;
  double mine = 1, share = 0, all = 0;
  parallel_for(ThreadVectorRange(team, batch), [&](int k) { mine = mine * in(k); });
  parallel_for(ThreadVectorRange(team, 100), [&](int k) { share += in(k); });
  Kokkos::parallel_reduce(ThreadVectorRange(team, vector_length), [&](int, double &part) { part += share; }, all);
  return all + mine + lane;
}

using AtomicValues = Kokkos::View<double *, Kokkos::MemoryTraits<Kokkos::Atomic>>;

KOKKOS_FUNCTION void mergedByAtomicView(const Team &team, Values in, AtomicValues out) {
  double share = 0;
  parallel_for(TeamThreadRange(team, 8), [&](int k) { share += in(k); });
  out(team.league_rank()) += share;
}

template <class Member> struct AtomicOnDevice {
  Values in;
#ifdef __CUDA_ARCH__
  AtomicValues out;
#else
  Values out;
#endif
  KOKKOS_FUNCTION void operator()(const Member &team) const {
    double share = 0;
    parallel_for(TeamThreadRange(team, 8), [&](int k) { share += in(k); });
    out(team.league_rank()) += share;
  }
};
