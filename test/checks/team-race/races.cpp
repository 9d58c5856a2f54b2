// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

using Team = Kokkos::TeamPolicy<>::member_type;
using Values = Kokkos::View<double *>;
using Kokkos::parallel_for;
using Kokkos::TeamThreadRange;
using Kokkos::ThreadVectorRange;

void sum(Values in, Values out) {
  parallel_for(Kokkos::TeamPolicy<>(4, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
    double total = 0;
    // CHECK: :[[@LINE+4]]:57: warning: team range writes 'total', which is declared outside it; on a GPU each thread has its own copy and sees only its own writes [gpu-team-race]
    // CHECK: :[[@LINE-2]]:12: note: 'total' is declared here
    // CHECK: :[[@LINE+3]]:31: note: this use gets one thread's copy
    // CHECK: :[[@LINE+1]]:5: note: use a nested reduction that updates 'partial' instead: Kokkos::parallel_reduce(TeamThreadRange(team, 8), [&](int k, double &partial) { ... }, total)
    parallel_for(TeamThreadRange(team, 8), [&](int k) { total += in(k); });
    out(team.league_rank()) = total;
  });
}

KOKKOS_FUNCTION double largest(const Team &team, Values in) {
  double best = 0;
  parallel_for(Kokkos::TeamVectorRange(team, 8), [&](int k) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'best'
    if (in(k) > best) best = in(k);
    // CHECK: note: {{.*}}, Kokkos::Max<double>(best))
  });
  return best;
}

KOKKOS_FUNCTION void flag(const Team &team, Values in, Values out) {
  bool valid = true;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'valid'
  parallel_for(TeamThreadRange(team, 8), [&](int k) { if (in(k) < 0) valid = false; });
  // CHECK: note: {{.*}}, Kokkos::LAnd<bool>(valid))
  Kokkos::single(Kokkos::PerTeam(team), [&] { if (valid) out(0) = 1; });
}

KOKKOS_FUNCTION void compact(const Team &team, Values in, Values out) {
  int next = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'next'
  parallel_for(TeamThreadRange(team, 8), [&](int k) { if (in(k) > 0) out(next++) = in(k); });
  // CHECK: note: use a nested scan that updates 'partial' instead: Kokkos::parallel_scan(TeamThreadRange(team, 8), [&](int k, int &partial, bool last) { ... })
}

struct Moments {
  double mass = 0, weight = 1;
  KOKKOS_FUNCTION void add(double m) { mass += m; }
};
KOKKOS_FUNCTION void accumulate(double &into, double value) { into = into + value; }

KOKKOS_FUNCTION double fieldsAndHelpers(const Team &team, Values in) {
  Moments a, b;
  double c = 0, d = 0, axes[3] = {};
  Kokkos::Array<double, 2> pair{};
  Kokkos::complex<double> z;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'd'
  const auto add = [&](double x) { d += x; };
  parallel_for(TeamThreadRange(team, 8), [&](int k) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'a'
    a.mass += a.weight * in(k);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'b'
    b.add(in(k));
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'c'
    accumulate(c, in(k));
    add(in(k));
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'axes'
    for (int axis = 0; axis < 3; ++axis) axes[axis] += in(k);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'pair'
    pair[0] += in(k);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'z'
    z += in(k);
  });
  return a.mass + b.mass + c + d + axes[0] + pair[0] + z.real();
}

KOKKOS_FUNCTION void nested(const Team &team, Values in, Values out) {
  double last = 0, all = 0;
  Kokkos::parallel_reduce(TeamThreadRange(team, 8), [&](int, double &rows) {
    double row = 0;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'row'
    parallel_for(ThreadVectorRange(team, 8), [&](int k) { row += in(k); });
    rows += row;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'last'
    Kokkos::parallel_reduce(ThreadVectorRange(team, 8), [&](int k, double &part) { part += in(k); }, last);
  }, all);
  out(0) = last + all;
}

// One thread's atomic merges nothing.
KOKKOS_FUNCTION void atomicInSingle(const Team &team, Values in, Values out) {
  double total = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'total'
  parallel_for(TeamThreadRange(team, 8), [&](int k) { total += in(k); });
  Kokkos::single(Kokkos::PerTeam(team), [&] { Kokkos::atomic_add(&out(0), total); });
}

KOKKOS_FUNCTION int scanTotal(const Team &team) {
  int total = 0;
  Kokkos::parallel_scan(TeamThreadRange(team, 8), [&](int k, int &part, bool last) {
    part += k;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'total'
    if (last && k == 7) total = part;
  });
  return total;
}

template <class Body> KOKKOS_FUNCTION void inner(const Team &team, const Body &body) {
  parallel_for(TeamThreadRange(team, 8), body);
}
KOKKOS_FUNCTION double throughWrapper(const Team &team, Values in) {
  double product = 1;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'product'
  inner(team, [&](int k) { product *= in(k); });
  // CHECK: note: {{.*}}, Kokkos::Prod<double>(product))
  return product;
}

template <class Member, class View> struct NeverInstantiated {
  View in, out;
  KOKKOS_FUNCTION void operator()(const Member &team) const {
    typename View::value_type total = 0;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'total'
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 8), [&](int k) { total += in(k); });
    out(team.league_rank()) = total;
  }
};

KOKKOS_FUNCTION double outerPartial(const Team &team, Values in) {
  double all = 0;
  Kokkos::parallel_reduce(TeamThreadRange(team, 8), [&](int, double &rows) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'rows'
    parallel_for(ThreadVectorRange(team, 8), [&](int k) { rows += in(k); });
    // CHECK: note: {{.*}}, subtotal)
  }, all);
  return all;
}

KOKKOS_FUNCTION void notMerged(const Team &team, Values in, Values out) {
  double total = 0;
  bool skip = false;
  parallel_for(TeamThreadRange(team, 8), [&](int k) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'total'
    total += in(k);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'skip'
    if (in(k) < 0) skip = true;
  });
  if (skip) return;
  if (team.team_rank() == 0) Kokkos::atomic_add(&out(0), total);
}

KOKKOS_FUNCTION double variance(const Team &team, Values in) {
  double mean = 0, spread = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'mean'
  parallel_for(TeamThreadRange(team, team.team_size()), [&](int k) { mean += in(k) / 8; });
  Kokkos::parallel_reduce(TeamThreadRange(team, 8), [&](int k, double &part) { part += in(k) - mean; }, spread);
  return spread;
}
