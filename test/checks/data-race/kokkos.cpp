// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

using Kokkos::parallel_for;
using Kokkos::TeamThreadRange;
using Kokkos::ThreadVectorRange;
using Team = Kokkos::TeamPolicy<>::member_type;
using Values = Kokkos::View<double *>;
using Counts = Kokkos::View<int *>;
using Table = Kokkos::View<double **>;
using Plane = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;

void total(int n, Values w, Values sum) {
  // CHECK: :[[@LINE+4]]:42: warning: threads i = 0 and i = 1 both update 'sum(0)', element 0, with no atomic; on a GPU some updates are lost [gpu-data-race]
  // CHECK: :[[@LINE+3]]:3: note: launched on the device by 'parallel_for' here
  // CHECK: note: a total is best made by Kokkos::parallel_reduce
  // CHECK: note: make the update atomic: Kokkos::atomic_add(&sum(0), w(i))
  parallel_for(n, KOKKOS_LAMBDA(int i) { sum(0) += w(i); });
}

void stencil(int n, Values u) {
  // CHECK: :[[@LINE+3]]:{{.*}} warning: thread i = 1 writes 'u(i)', element 1, while thread i = 2 reads it as 'u(i - 1)'; on a GPU either may come first
  // CHECK: note: the other thread reads it here
  // CHECK: note: write the results to a second array
  parallel_for(Kokkos::RangePolicy<>(1, n), KOKKOS_LAMBDA(int i) { u(i) = 2 * u(i - 1); });
}

KOKKOS_FUNCTION void bump(int &count) {
  // CHECK: :[[@LINE+2]]:{{.*}} warning: threads i = 0 and i = 1 both update 'count', element 3,
  // CHECK: note: reached through this call to 'bump'
  ++count;
}

struct Cell { double mass, heat; };

void kinds(int n, int m, Values w, Values out, Counts count, Table a, Kokkos::View<Cell *> cells,
           Kokkos::View<double> lone, Kokkos::RangePolicy<> some) {
  parallel_for(n, KOKKOS_LAMBDA(int i) { if (w(i) > 0) bump(count(3)); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads j = 0 and j = 1 both update 'out(i)'
  parallel_for(Plane({0, 0}, {n, m}), KOKKOS_LAMBDA(int i, int j) { out(i) += a(i, j); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads j = 0 and j = 1 both update 'out(count(i))'
  parallel_for(Plane({0, 0}, {n, m}), KOKKOS_LAMBDA(int i, int j) { out(count(i)) += a(i, j); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads i = 0 and i = 1 both update 'lone()', with
  parallel_for(n, KOKKOS_LAMBDA(int i) { lone() = lone() + w(i); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads {{.*}} both update 'out(0)'
  parallel_for(some, KOKKOS_LAMBDA(int i) { if (w(i) > out(0)) out(0) = w(i); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads i = 0 and i = 1 both store different values to 'out(0)'
  parallel_for(n, KOKKOS_LAMBDA(int i) { out(0) = w(i) * 2; w(i) = out(0); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads i = 0 and i = 1 both update 'out(i / 2)'
  parallel_for(n, KOKKOS_LAMBDA(int i) { out(i / 2) += w(i); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads {{.*}} both update 'out(i + 1)'
  parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) -= w(i); out(i + 1) += w(i); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} writes 'w(i)'{{.*}} reads it as 'w(n - 1 - i)'
  parallel_for(n, KOKKOS_LAMBDA(int i) { w(i) = w(n - 1 - i); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} writes 'a(i, j)'{{.*}} reads it as 'a(j, i)'
  parallel_for(Plane({0, 0}, {n, n}), KOKKOS_LAMBDA(int i, int j) { a(i, j) = a(j, i); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread i = 0 writes 'w(i)', element 0, while thread i = 1 reads it as 'w(0)'
  parallel_for(n, KOKKOS_LAMBDA(int i) { w(i) = w(i) / w(0); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads {{.*}} both update 'cells(0).heat'
  parallel_for(n, KOKKOS_LAMBDA(int i) { cells(0).heat += cells(i).mass; });
  const auto row = Kokkos::subview(a, 2, Kokkos::ALL);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} writes 'row(i)', element (2, 1), {{.*}} as 'a(2, i + 1)'
  parallel_for(n, KOKKOS_LAMBDA(int i) { row(i) = a(2, i + 1); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread i = 0 writes 'count(0)', element 0, while thread i = 1 atomically updates it
  parallel_for(n, KOKKOS_LAMBDA(int i) { if (i == 0) count(0) = 0; Kokkos::atomic_add(&count(0), 1); });
}

// A project's loop wrapper, which takes one index apart.
template <class Body> void over(int kl, int ku, int jl, int ju, int il, int iu, const Body &body) {
  const int nk = ku - kl + 1, nj = ju - jl + 1, ni = iu - il + 1;
  const int nkji = nk * nj * ni, nji = nj * ni;
  parallel_for(nkji, KOKKOS_LAMBDA(int n) {
    const int k = n / nji, j = (n - k * nji) / ni, i = n - k * nji - j * ni;
    body(k + kl, j + jl, i + il);
  });
}

void wrapped(int ks, int ke, int js, int je, int is, int ie, Kokkos::View<double ***> u, Table column) {
  over(ks, ke, js, je, is, ie, KOKKOS_LAMBDA(int k, int j, int i) { u(k, j, i) += column(j, i); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads {{.*}} both update 'column(j, i)'
  over(ks, ke, js, je, is, ie, KOKKOS_LAMBDA(int k, int j, int i) { column(j, i) += u(k, j, i); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} writes 'u(k, j, i)'
  over(ks, ke, js, je, is, ie, KOKKOS_LAMBDA(int k, int j, int i) { u(k, j, i) = u(k, j - 1, i); });
}

struct Tagged {
  struct Add {};
  Values sum;
  KOKKOS_FUNCTION void operator()(int i) const { sum(i) += 1; }
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads i = 0 and i = 1 both update 'sum(1)'
  KOKKOS_FUNCTION void operator()(Add, int i) const { sum(1) += i; }
  void run(int n) const {
    parallel_for(n, *this);
    parallel_for(Kokkos::RangePolicy<Add>(0, n), *this);
  }
};

void teams(int n, Counts first, Counts visits, Table a, Values out) {
  parallel_for(Kokkos::TeamPolicy<>(n, Kokkos::AUTO, 8), KOKKOS_LAMBDA(const Team &team) {
    const int row = team.league_rank();
    // CHECK: :[[@LINE+2]]:{{.*}} warning: threads team rank = 0 and team rank = 1 both update 'visits(row)'
    // CHECK: note: all the threads of the block do the same here; if it is meant to happen once, let one of them do it, in Kokkos::single
    visits(row) += 1;
    parallel_for(TeamThreadRange(team, first(row), first(row + 1)), [&](int k) {
      // CHECK: :[[@LINE+1]]:{{.*}} warning: threads k = {{.*}} both update 'out(row)'
      out(row) += k;
    });
    parallel_for(TeamThreadRange(team, 4), [&](int k) {
      // CHECK: :[[@LINE+1]]:{{.*}} warning: threads l = 0 and l = 1 both update 'a(row, k)'
      parallel_for(ThreadVectorRange(team, n), [&](int l) { a(row, k) += l; });
    });
  });
}

// All that follows is right, or may be.

template <bool Shared> void count(int n, Counts seen) {
  parallel_for(n, KOKKOS_LAMBDA(int) {
    if (Shared) Kokkos::atomic_add(&seen(0), 1);
    else ++seen(0);
  });
}
template void count<false>(int, Counts);

static void addUp(int n, Values w, Values sum) { parallel_for(n, KOKKOS_LAMBDA(int i) { sum(0) += w(i); }); }
void onlyEverOne(Values w, Values sum) { addUp(1, w, sum); }

void correct(int n, int m, int shift, int wanted, bool pack, bool unpack, Values w, Values out, Counts flag, Table a) {
  parallel_for(n, KOKKOS_LAMBDA(int i) { if (w(i) < 0 && !flag(0)) flag(0) = 1; });
  parallel_for(n, KOKKOS_LAMBDA(int i) { if (w(i) < 0) flag(0) |= 2; });
  parallel_for(n, KOKKOS_LAMBDA(int i) { if (w(i) < 0) flag(0) = i; });
  parallel_for(n, KOKKOS_LAMBDA(int i) { out(0) = m; });
  parallel_for(n, KOKKOS_LAMBDA(int i) { if (flag(i) == wanted) out(0) += w(i); });
  parallel_for(n, KOKKOS_LAMBDA(int i) { if (w(i) <= m && m < w(i + 1)) out(0) += 1; });
  parallel_for(n, KOKKOS_LAMBDA(int i) { if (i == wanted) out(0) += w(i); });
  parallel_for(n, KOKKOS_LAMBDA(int i) { if (i % 2 == 1) w(i) = w(i - 1) + w(i + 1); });
  parallel_for(Plane({1, 1}, {n, m}), KOKKOS_LAMBDA(int i, int j) { if ((i + j + shift) % 2 == 0) a(i, j) = a(i - 1, j) + a(i, j + 1); });
  parallel_for(n, KOKKOS_LAMBDA(int i) { if (flag(i) == wanted) w(i) = w(i + 1); });
  parallel_for(n, KOKKOS_LAMBDA(int i) { w(2 * i) = w(2 * i + 1); });
  parallel_for(n, KOKKOS_LAMBDA(int i) { w(i) = w(i + shift); });
  parallel_for(n / 2, KOKKOS_LAMBDA(int i) { const double t = w(i); w(i) = w(n - 1 - i); w(n - 1 - i) = t; });
  parallel_for(n, KOKKOS_LAMBDA(int i) { if (i < wanted - m) return; if (i > shift) w(i) = w(shift); });
  parallel_for(n, KOKKOS_LAMBDA(int i) { if (i > shift) w(i) = w(i - 1); });
  parallel_for(n, KOKKOS_LAMBDA(int i) { a(i, 0) = a(i + 1, 1); });
  parallel_for(n, KOKKOS_LAMBDA(int i) { for (int j = 1; j < m; ++j) a(i, j) += a(i, j - 1); });
  parallel_for(n, KOKKOS_LAMBDA(int i) { for (int d = 0; d < m; ++d) w(3 * i + d) += 1; });
  parallel_for(Plane({0, 0}, {n, m}), KOKKOS_LAMBDA(int i, int j) { w(i * shift + j) += 1; });
  parallel_for(Plane({0, 0}, {n, n}), KOKKOS_LAMBDA(int i, int j) { if (i < j) a(i, j) = a(j, i); });
  parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = w(i); out(i + 1) = w(i + 1); });
  parallel_for(n, KOKKOS_LAMBDA(int i) { for (int k = flag(i); k < flag(i + 1); ++k) w(k) *= 2; });
  parallel_for(n, KOKKOS_LAMBDA(int i) { if (pack) w(i) = 0; if (unpack) out(i) = w(i + 1); });
  parallel_for(n, KOKKOS_LAMBDA(int i) { double own[2] = {}; double *p = own; p[0] += w(i); own[1] += 1; out(i) = *p; });
  parallel_for(n, KOKKOS_LAMBDA(int i) {
    while (Kokkos::atomic_exchange(&flag(0), 1)) {}
    out(0) += w(i);
    Kokkos::atomic_exchange(&flag(0), 0);
  });
  parallel_for(Kokkos::TeamPolicy<>(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
    const int row = team.league_rank();
    parallel_for(TeamThreadRange(team, m), [&](int k) {
      a(row, team.team_rank()) += k;
      if (k == 0) w(row) += 1;
    });
    if (team.team_rank() == 0) out(row) += 1;
    flag(row) = Kokkos::Experimental::fmax(flag(row), 0);
  });
  parallel_for(Kokkos::TeamPolicy<>(n, 1), KOKKOS_LAMBDA(const Team &team) {
    parallel_for(ThreadVectorRange(team, m), [&](int k) { out(team.league_rank()) += k; });
  });
}

void complexSums(Kokkos::View<Kokkos::complex<double> *> z, Kokkos::View<Kokkos::complex<double> *> sum, int n) {
  parallel_for(n, KOKKOS_LAMBDA(int i) {
    z(i) *= 2.0;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: threads {{.*}} both update 'sum(0)'
    sum(0) += z(i);
  });
}
