// RUN: %check %s --checks=-*,gpu-*,-gpu-data-race -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cassert>
#include <functional>

using Line = Kokkos::View<int *>;
#define EACH(count, ...) Kokkos::parallel_for(count, KOKKOS_LAMBDA(const int i) { __VA_ARGS__ })

KOKKOS_FUNCTION bool unseenTest(int);
KOKKOS_FUNCTION void unseenFix(int &);
KOKKOS_FUNCTION void unseenFix(int *);
KOKKOS_INLINE_FUNCTION int clampTo(int i, int low, int high) { return i < low ? low : i > high ? high : i; }
KOKKOS_INLINE_FUNCTION int wrap(int i, int n) {
  if (i < 0) return i + n;
  if (i >= n) return i - n;
  return i;
}

void guards(int n, int m, bool flag, Line mask) {
  Line a("a", n);
  EACH(n, if (i > 0) a(i) = a(i - 1););
  EACH(n, if (i > 0) a(i - 1) = a(i + 1););
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at i = n - 1, outside 'a', whose extent is n;
  EACH(n, if (i >= 0) a(i - 1) = 0;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i - 1 is -1 at i = 0, outside 'a', whose extent is n;
  EACH(n, if (i != 0) a(i - 2) = 0;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i - 2 is -1 at i = 1, outside 'a', whose extent is n;
  EACH(n, if (i == 0 || i == n - 1) return; a(i - 1) = a(i + 1););
  EACH(n, if (i == 0 || i == n) return; a(i - 1) = a(i + 1););
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at i = n - 1, outside 'a', whose extent is n;
  EACH(n, if (i == n - 1) a(i + 1) = 0;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at i = n - 1, outside 'a', whose extent is n;
  EACH(n, if (i + 1 < n && a(i + 1)) a(i) = 0;);
  EACH(n, if (a(i + 1) && i + 1 < n) a(i) = 0;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at i = n - 1, outside 'a', whose extent is n;
  EACH(n, if (!(i < 1)) a(i - 1) = 0; else a(i) = 1;);
  EACH(n, const bool inner = i > 0 && i < n - 1; if (inner) a(i - 1) = a(i + 1););
  EACH(n, if (unsigned(i - 1) < unsigned(n)) a(i - 1) = 0;);
  EACH(n, if (i - 1 < a.extent(0)) a(i - 1) = 0;);
  EACH(n, if (i % 2) a(i - 1) = 0;);
  EACH(n, if (i & 1) a(i - 1) = 0;);
  EACH(n, if (i < m) a(i + 1) = 0;);
  EACH(n, if (flag) a(i - 1) = 0;);
  EACH(n, if (flag || i > 0) a(i - 1) = 0;);
  EACH(n, if (mask(i)) a(i - 1) = 0;);
  EACH(n, if (mask(i)) a(i) = 0; a(i - 1) = 0;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i - 1 is -1 at i = 0, outside 'a', whose extent is n;
  EACH(n, if (!mask(i)) return; a(i - 1) = 0;);
  EACH(n, if (unseenTest(i)) a(i - 1) = 0;);
  EACH(n, if (i * 0.5 > 0.2) a(i - 1) = 0;);
  EACH(n, assert(i > 0); a(i - 1) = 0;);
  EACH(n, switch (i) { case 0: break; default: a(i - 1) = 0; });
  EACH(n, switch (i) { case 0: a(i) = 0; default: a(i - 1) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i - 1 is -1 at i = 0, outside 'a', whose extent is n;
  EACH(n, if (i == 0) goto done; a(i - 1) = 0; done:;);
  EACH(n, do { if (i == 0) break; a(i - 1) = 0; } while (false););
  EACH(m, if (i >= n) a(i) = 0;);
}

void clampsAndWraps(int n) {
  Line a("a", n);
  EACH(n, a(clampTo(i + 1, 0, n - 1)) = a(clampTo(i - 1, 0, n - 1)););
  EACH(n, a(clampTo(i + 1, 0, n)) = 0;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index clampTo(i + 1, 0, n) is n at i = n - 1, outside 'a', whose extent is n;
  EACH(n, a(std::min(i + 1, n - 1)) = a(std::max(i - 1, 0)););
  EACH(n, a(std::min(i + 1, n)) = 0;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index std::min(i + 1, n) is n at i = n - 1, outside 'a', whose extent is n;
  EACH(n, a(wrap(i + 1, n)) = a(wrap(i - 1, n)););
  EACH(n, a((i + 1) % n) = a((i + n - 1) % n););
  EACH(8, a((i - 1) % 8) = 0;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index (i - 1) % 8 is -1 at i = 0, outside 'a', whose extent is n;
  EACH(n, int j = i + 1; if (j > n) j = 0; a(j) = 0;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index j is n at i = n - 1, outside 'a', whose extent is n;
  EACH(n, int j = i - 1; unseenFix(j); a(j) = 0;);
  EACH(n, int j = i - 1; unseenFix(&j); a(j) = 0;);
  EACH(n, int j = i - 1; int &same = j; same += 1; a(j) = 0;);
  EACH(n, int j = i - 1, k = 0; (i < n ? j : k) = 0; a(j) = 0;);
  EACH(n, int j = i - 1; const auto fix = [&] { ++j; }; fix(); a(j) = 0;);
  EACH(n, int j[1] = {i - 1}; j[0] = i; a(j[0]) = 0;);
  EACH(n, struct { int at; } c{i - 1}; c.at = i; a(c.at) = 0;);
  EACH(n, struct { int at; } c{i}; --c.at; a(c.at) = 0;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index c.at is -1 at i = 0, outside 'a', whose extent is n;
  EACH(n, const int *end = &a(i) + 1; const int *past = &a(n); a(i) = past - end;);
  EACH(n, a(i) = sizeof(a(i - 1)););
}

void loops(int n, int m, Line count) {
  Line a("a", n), b("b", m);
  EACH(n, for (int k = 0; k <= m; ++k) b(k) = i;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index k is m at k = m, outside 'b', whose extent is m;
  EACH(n, for (int k = m; k > 0; k--) b(k - 1) = i;);
  EACH(n, for (int k = m - 1; k >= 0; k--) b(k - 1) = i;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index k - 1 is -1 at k = 0, outside 'b', whose extent is m;
  EACH(n, for (int k = 0; k < i; ++k) a(i - 1) += a(k););
  EACH(n, for (int k = i; k < n; ++k) a(k + 1) = 0;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index k + 1 is n at k = n - 1, outside 'a', whose extent is n;
  EACH(n, for (int k = 0; k + 1 < m; k += 2) b(k) = b(k + 1););
  EACH(n, for (int k = 0; k < m; k += 2) b(k) = b(k + 1););
  EACH(n, int v[5]; for (int k = 0; k < 5; k += 2) v[k] = v[k + 1];);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index k + 1 is 5 at steps of k = 2, outside 'v', whose extent is 5;
  EACH(n, for (int d = -1; d <= 1; ++d) a(i) += a(i + d););
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + d is -1 at i = 0, d = -1, outside 'a', whose extent is n;
  EACH(n, for (int d = -1; d <= 1; ++d) { if (i + d < 0 || i + d >= n) continue; a(i) += a(i + d); });
  EACH(n, const int step[2] = {0, -1}; for (int d = 0; d < 2; ++d) a(i + step[d]) = 0;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + step[d] is -1 at i = 0, d = 1, outside 'a', whose extent is n;
  EACH(n, for (int k = 0; k <= m; ++k) { b(k) = 0; if (k == m - 1) break; });
  EACH(n, for (int k = 0; k <= m; ++k) if (b(k) == i) return;);
  EACH(n, for (int k = 0; k < m; ++k) if (b(k - 1) == i) break;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index k - 1 is -1, outside 'b', whose extent is m;
  EACH(n, for (int k = 0; k < m; ++k) if (b(k) == i) return; a(i - 1) = 0;);
  EACH(n, for (int k = 0; k <= m; ++k) { b(k) = 0; k += 2; });
  EACH(n, for (int k = 0; k < count(i); ++k) a(i - 1) = 0;);
  EACH(n, int at = -1; for (int k = 0; k < m; ++k) b(++at) = 0;);
  EACH(n, int at = -1; for (int k = 0; k < m; ++k) if (b(k) == i) at = k; b(at) = 0;);
  EACH(n, int at = -1; for (int k = 0; k < m; ++k) { if (k > 0) b(at) = 0; at = k; });
  EACH(n, int k = i; while (k > 0) a(--k) = 0;);
  EACH(n, int k = i; while (k < n) a(++k) = 0;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index ++k is n at i = n - 1, outside 'a', whose extent is n;
  EACH(n, int v[2]; for (int k = 2; k < 2; ++k) v[k] = 0;);
}

void enlarge(Line &);
void later(std::function<void()>);
void onTheHost(int n, bool padded) {
  Line a("a", n), b("b", n), c("c", padded ? n + 1 : n), d("d", n), e("e", n);
  enlarge(a);
  EACH(n, a(i + 1) = 0;);
  if (padded) b = Line("b", n + 1);
  EACH(n, b(i + padded) = 0;);
  if (padded) EACH(n, c(i + 1) = 0;);
  else EACH(n, c(i + 1) = 0;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at i = n - 1, outside 'c', whose extent is n;
  later([&] { Kokkos::resize(d, n + 1); });
  EACH(n, d(i + 1) = 0;);
  for (int pass = 0; pass < 2; ++pass) {
    if (pass > 0) EACH(n, e(i + 1) = 0;);
    Kokkos::resize(e, n + 1);
  }
  Line f("f", n);
  for (int pass = 0; pass < 2; ++pass) EACH(n, f(i + 1) = pass;);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at i = n - 1, outside 'f', whose extent is n;
  if (n < 0) EACH(n, f(i - 1) = 0;);
  if constexpr (sizeof(int) == 1) EACH(n, f(i - 1) = 0;);
}

static void copy(Line to, Line from, int count) { EACH(count, to(i) = from(i);); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: index i is n - 1 at i = n - 1, outside 'from', whose extent is n - 1;
template <class Body> void interior(int n, Body body) { Kokkos::parallel_for(Kokkos::RangePolicy<>(1, n - 1), body); }
void callers(int n) {
  Line a("a", n), b("b", n - 1);
  copy(a, b, n - 1);
  copy(a, b, n);
  interior(n, KOKKOS_LAMBDA(int i) { a(i - 1) = a(i + 1); });
  interior(n, KOKKOS_LAMBDA(int i) { a(i - 1) = b(i + 1); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n - 1 at i = n - 2, outside 'b', whose extent is n - 1;
}

struct Counted {
  int n;
  Line a;
  explicit Counted(int size) : n(size + 1), a("a", size) {}
  void run() {
    later([this] { --n; });
    const Line mine = a;
    EACH(n, mine(i) = 0;);
  }
};
void changedByTheLibrary(Kokkos::View<int> device, Kokkos::RangePolicy<> some, Line given) {
  Counted(4).run();
  int copied = -1, summed = -1, invoked = -1;
  Kokkos::deep_copy(copied, device);
  Kokkos::parallel_reduce(some, KOKKOS_LAMBDA(int, int &sum) { ++sum; }, summed);
  std::invoke([](int &at) { at = 0; }, invoked);
  EACH(1, given(copied) = given(summed) + given(invoked););
}

struct Prepared {
  Line a;
  Prepared() : a("a", 4) {
    prepare();
    clear(a);
  }
  static void clear(Line mine) { EACH(4, mine(i) = 0;); }
  virtual void prepare();
};

enum class Model { Small, Large };
constexpr Model model = Model::Large;
constexpr int fieldCount = model == Model::Large ? 9 : 5;
void launchedInAnotherSetUp(Kokkos::View<double *> u) {
  if (model == Model::Small)
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
      double state[5];
      for (int field = 0; field < fieldCount; ++field)
        state[field] = u(i);
      u(i) = state[1];
    });
}
