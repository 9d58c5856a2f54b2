// RUN: %check %s --checks=-*,gpu-*,-gpu-data-race,-gpu-barrier -- %kokkos-pch
#include <Kokkos_Core.hpp>

using Line = Kokkos::View<double *>;
using Sheet = Kokkos::View<double **>;
using Plane = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;
using Teams = Kokkos::TeamPolicy<>;
using Member = Teams::member_type;

void ranges(Line given, int n, int m) {
  Line a("a", n), halo("halo", n + 2);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { a(i) = halo(i) + halo(i + 2) + given(i + 9); });
  Kokkos::parallel_for("label", n, KOKKOS_LAMBDA(int i) { a(i + 1) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at i = n - 1, outside 'a', whose extent is n;
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { given(i - 1) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i - 1 is -1 at i = 0, outside 'given', whose extent is given.extent(0);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { a[n - i] = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index n - i is n at i = 0, outside 'a', whose extent is n;
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { a(n - 1 - i) = 0; });
  Kokkos::parallel_for(m, KOKKOS_LAMBDA(int i) { a(i + 1) = 0; });
  Kokkos::parallel_for(given.extent(0), KOKKOS_LAMBDA(size_t i) { given(i + 1) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is given.extent(0) at i = given.extent(0) - 1, outside 'given', whose extent is given.extent(0);
  Kokkos::parallel_for(given.size() - 1, KOKKOS_LAMBDA(size_t i) { given(i + 1) = 0; });
  Kokkos::parallel_for(Kokkos::RangePolicy<>(1, n - 1), KOKKOS_LAMBDA(int i) { a(i) = a(i - 1) + a(i + 1); });
  Kokkos::parallel_for(Kokkos::RangePolicy<>(1, n - 1), KOKKOS_LAMBDA(int i) { a(i) = a(i - 2); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i - 2 is -1 at i = 1, outside 'a', whose extent is n;
  Kokkos::RangePolicy<> all(Kokkos::DefaultExecutionSpace(), 0, n + 1);
  Kokkos::parallel_scan(all, KOKKOS_LAMBDA(int i, double &sum, bool) { sum += a(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i is n at i = n, outside 'a', whose extent is n;
  Kokkos::parallel_for(Kokkos::RangePolicy<>(m, n), KOKKOS_LAMBDA(int i) { a(i - 1) = 0; });
}

void dimensions(int nx, int ny) {
  Sheet s("s", nx, ny);
  Kokkos::View<double *[3]> position("position", nx);
  Kokkos::parallel_for(Plane({0, 1}, {nx, ny}), KOKKOS_LAMBDA(int i, int j) { s(i, j) = s(i, j - 1); });
  Kokkos::parallel_for(Plane({1, 0}, {nx, ny}), KOKKOS_LAMBDA(int i, int j) { s(i, j) = s(i, j - 1); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index j - 1 is -1 at j = 0, outside dimension 1 of 's', whose extent is ny;
  Kokkos::parallel_for(Plane({0, 0}, {nx - 1, ny}, {4, 4}), KOKKOS_LAMBDA(int i, int j) { s(i, j + 1) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index j + 1 is ny at j = ny - 1, outside dimension 1 of 's', whose extent is ny;
  Kokkos::parallel_for(Plane({0, 0}, {nx, ny}), KOKKOS_LAMBDA(int i, int j) { s(j, i) = 0; });
  Kokkos::parallel_for(nx, KOKKOS_LAMBDA(int p) { for (int d = 0; d <= 3; ++d) position(p, d) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index d is 3 at d = 3, outside dimension 1 of 'position', whose extent is 3;
  Kokkos::parallel_for(nx, KOKKOS_LAMBDA(int p) { for (int d = 0; d < 3; ++d) position(p, d) = 0; });
  Line flat("flat", nx * ny);
  Kokkos::parallel_for(Plane({0, 0}, {nx, ny}), KOKKOS_LAMBDA(int i, int j) { flat(i * ny + j) = 0; });
  Kokkos::parallel_for(Plane({0, 0}, {nx, ny}), KOKKOS_LAMBDA(int i, int j) { flat((i + 1) * ny + j) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index (i + 1) * ny + j is nx * ny at i = nx - 1, j = 0, outside 'flat', whose extent is nx * ny;
  Kokkos::parallel_for(nx * ny, KOKKOS_LAMBDA(int c) { s(c / ny, c % ny) = 0; });
  Kokkos::parallel_for(nx * ny, KOKKOS_LAMBDA(int c) { s(c / ny, c % ny - 1) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index c % ny - 1 is -1 at c = 0, outside dimension 1 of 's', whose extent is ny;
}

KOKKOS_INLINE_FUNCTION double at(const Sheet &s, int i, int j) { return s(i, j); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: index j - 1 is -1 at j = 0, outside dimension 1 of 's', whose extent is 1;
KOKKOS_INLINE_FUNCTION double jump(const Sheet &s, int i, int j) { return at(s, i, j) - at(s, i, j - 1); }
void flatDimension(int nx) {
  Sheet s("s", nx, 1);
  Kokkos::parallel_for(Plane({0, 0}, {nx, 1}), KOKKOS_LAMBDA(int i, int j) { s(i, j) = jump(s, i, j); });
}

struct Forward {};
struct Backward {};
struct Differences {
  Line u, du;
  Differences(int n) : u("u", n), du("du", n) {}
  KOKKOS_FUNCTION void operator()(Forward, int i) const { du(i) = u(i + 1) - u(i); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at i = n - 1, outside 'u', whose extent is n;
  KOKKOS_FUNCTION void operator()(Backward, int i) const { du(i) = u(i) - u(i - 1); }
};
void functors(int n) {
  const Differences both(n);
  Kokkos::parallel_for(Kokkos::RangePolicy<Forward>(0, n), both);
  Kokkos::parallel_for(Kokkos::RangePolicy<Backward>(1, n), both);
}

struct Rod {
  int n;
  Line heat;
  explicit Rod(int cells) : n(cells), heat("heat", cells) {}
  void step() {
    Kokkos::parallel_for(n, KOKKOS_CLASS_LAMBDA(int i) { heat(i) = heat(i + 1); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is cells at i = cells - 1, outside 'heat', whose extent is cells;
  }
  void grow();
  void stepAfterGrowing() {
    grow();
    Kokkos::parallel_for(n, KOKKOS_CLASS_LAMBDA(int i) { heat(i) = heat(i + 1); });
  }
};
void rods(int n) {
  Rod rod(n);
  rod.step();
  rod.stepAfterGrowing();
}

void teams(int rows, int columns) {
  Sheet s("s", rows, columns);
  Kokkos::parallel_for(Teams(rows, Kokkos::AUTO), KOKKOS_LAMBDA(const Member &team) {
    const int row = team.league_rank();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, columns), [&](int j) { s(row, j) = 0; });
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 1, columns), [&](int j) { s(row, j - 1) = 0; });
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, columns), [&](int j) { s(row + 1, j) = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index row + 1 is rows at league rank = rows - 1, outside dimension 0 of 's', whose extent is rows;
    double sum = 0;
    Kokkos::parallel_reduce(Kokkos::ThreadVectorRange(team, columns + 1), [&](int j, double &part) { part += s(row, j); }, sum);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: index j is columns at j = columns, outside dimension 1 of 's', whose extent is columns;
  });
  Kokkos::View<int[32]> lanes("lanes");
  Kokkos::parallel_for(Teams(rows, 64), KOKKOS_LAMBDA(const Member &team) { lanes(team.team_rank()) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index team.team_rank() is 32 at team rank = 32, outside 'lanes', whose extent is 32;
  Kokkos::parallel_for(Teams(rows, Kokkos::AUTO), KOKKOS_LAMBDA(const Member &team) { lanes(team.team_rank()) = 0; });
}

void derivedViews(int n) {
  Sheet s("s", n, 4);
  auto row = Kokkos::subview(s, 0, Kokkos::ALL);
  auto inner = Kokkos::subview(s, Kokkos::make_pair(1, n), 0);
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int j) { row(j) = 0; });
  Kokkos::parallel_for(5, KOKKOS_LAMBDA(int j) { row(j) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index j is 4 at j = 4, outside 'row', whose extent is 4;
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { inner(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i is n - 1 at i = n - 1, outside 'inner', whose extent is n - 1;
  Line a("a", n + 1);
  Kokkos::View<const double *> reading = a;
  double *raw = a.data();
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { raw[i + 1] = reading(i + 1); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { raw[i + 2] = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 2 is n + 1 at i = n - 1, outside 'raw', whose extent is n + 1;
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { raw[i] = reading(i + 2); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 2 is n + 1 at i = n - 1, outside 'reading', whose extent is n + 1;
  Kokkos::realloc(a, n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { a(i + 1) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at i = n - 1, outside 'a', whose extent is n;
  a = Line("longer", n + 1);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { a(i + 1) = 0; });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { Kokkos::Array<double, 3> v; v[3] = a(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index 3 is outside 'v', whose extent is 3;
}

void onTheHost(int n) {
  Kokkos::View<double *, Kokkos::HostSpace> a("a", n);
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, n), [=](int i) { a(i + 1) = 0; });
}

template <class Real> void neverInstantiated(int n) {
  Kokkos::View<Real *> a("a", n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { a(i) = a(i + 1); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at i = n - 1, outside 'a', whose extent is n;
  Kokkos::parallel_for(n - 1, KOKKOS_LAMBDA(int i) { a(i) = a(i + 1); });
}
template <class Space, class Field> void ofUnknownType(Field f, Line a, typename Field::size_type first, int n) {
  Kokkos::parallel_for(Kokkos::RangePolicy<>(0, n), KOKKOS_LAMBDA(int i) { f(i - 1) = 0; });
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(first, n), KOKKOS_LAMBDA(int i) { a(i - 1) = 0; });
}
