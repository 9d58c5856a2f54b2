// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdio>

using Values = Kokkos::View<double *>;
using Mirror = Values::HostMirror;
using Kokkos::create_mirror_view;
using Kokkos::deep_copy;
using Kokkos::parallel_for;

void fill(Values to) { parallel_for(to.extent(0), KOKKOS_LAMBDA(int i) { to(i) = i; }); }
double sum(Values of) {
  double total = 0;
  Kokkos::parallel_reduce(of.extent(0), KOKKOS_LAMBDA(int i, double &part) { part += of(i); }, total);
  return total;
}
Mirror fetch(Values from) { return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), from); }

double roundTrip(Values v) {
  auto h = create_mirror_view(v);
  for (size_t i = 0; i < h.extent(0); ++i) h(i) = i;
  deep_copy(Kokkos::DefaultExecutionSpace(), v, h);
  const double before = sum(v) + h(0);
  fill(v);
  std::printf("%zu %s\n", h.size(), h.label().c_str());
  deep_copy(h, v);
  return before + h(0);
}

double overwritten(Values v, int n) {
  auto h = create_mirror_view(v);
  fill(v);
  for (int i = 0; i < n; ++i) h(i) = i ? h(i - 1) + 1 : 0;
  const double last = h(n - 1);
  fill(v);
  return last;
}

template <class To, class From> void transfer(const To &to, const From &from) { deep_copy(to, from); }
double copiedThroughOthers(Values v, int n) {
  auto h = create_mirror_view(v);
  fill(v);
  transfer(h, v);
  double total = h(0);
  const auto refresh = [&] { deep_copy(h, v); };
  fill(v);
  refresh();
  total += h(0);
  auto same = h;
  fill(v);
  deep_copy(same, v);
  total += h(0);
  fill(v);
  deep_copy(Kokkos::subview(h, Kokkos::make_pair(0, n)), Kokkos::subview(v, Kokkos::make_pair(0, n)));
  return total + h(0);
}

double copiedThroughBuffer(Values v, Values buffer) {
  auto h = create_mirror_view(v);
  h(0) = 1;
  deep_copy(buffer, h);
  deep_copy(v, buffer);
  return h(0) + sum(v);
}

void unseen(const Mirror &);
void unseenPointer(double *);
void unseenView(const Values &);
struct Registry { Mirror mirror; void update(); };
double escapes(Values a, Values b, Values c, Values d, Values e) {
  auto ha = fetch(a), hb = fetch(b), hc = fetch(c), hd = fetch(d), he = fetch(e);
  Registry registry{hc};
  unseen(ha);
  fill(a), fill(b), fill(c), fill(d), fill(e);
  unseenPointer(hb.data());
  registry.update();
  unseenView(d);
  std::scanf("%lf", &he(0));
  return ha(0) + hb(0) + hc(0) + hd(0) + he(0);
}

double renamed(Values a, Values b, Values c, int n) {
  auto ha = fetch(a), hc = fetch(c);
  std::swap(a, b);
  c = Values("c", n);
  fill(a), fill(c);
  return ha(0) + hc(0);
}

double zeros(int n) {
  Values v("v", n), w("w", n), u("u", n);
  auto h = create_mirror_view(v), g = create_mirror_view(w), f = create_mirror_view(u);
  deep_copy(v, 0.0);
  h(0) += 1;
  deep_copy(v, h);
  for (int i = 0; i < n; ++i) g(i) = 0;
  deep_copy(u, 1.0);
  deep_copy(f, 1.0);
  return sum(w) + sum(u) + f(0);
}

void countsOnZeros(Values v) {
  auto h = create_mirror_view(v);
  h(0) += 1;
  std::printf("%g\n", h(0));
  deep_copy(v, h);
}

struct Particle { double position; int id; };
double otherElements(Kokkos::View<double *[2]> table, Kokkos::View<Particle *> particles, Values v, int n) {
  auto rows = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), table);
  auto list = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), particles);
  auto h = fetch(v);
  parallel_for(n, KOKKOS_LAMBDA(int i) { table(i, 1) = table(i, 0), particles(i).position += 1; });
  auto second = Kokkos::subview(table, Kokkos::ALL, 1);
  deep_copy(second, 1.0);
  parallel_for(Kokkos::RangePolicy<>(1, n), KOKKOS_LAMBDA(int i) { v(i) = 1; });
  return rows(n - 1, 0) + list(0).id + h(0);
}

void maybeFill(Values to, bool wanted) {
  if (!wanted) return;
  fill(to);
}
double excludedByConditions(Values a, Values b, Values c, bool onDevice, int n) {
  auto ha = fetch(a), hb = fetch(b), hc = fetch(c);
  for (int step = 0; step < n; ++step) {
    if (step == 0) std::printf("%g\n", hc(0));
    fill(c);
  }
  maybeFill(b, false);
  if (onDevice) fill(a);
  if (onDevice) return 0;
  return ha(0) + hb(0);
}

void newInEachIteration(int n) {
  for (int step = 0; step < n; ++step) {
    Values v("v", n);
    auto h = create_mirror_view(v);
    std::printf("%g\n", h(0));
    fill(v);
  }
}

double snapshot(Values v) {
  auto before = Kokkos::create_mirror(v);
  deep_copy(before, v);
  fill(v);
  return fetch(v)(0) - before(0);
}

double reference(Values v, int n) {
  auto expected = create_mirror_view(v);
  fill(v);
  for (int i = 0; i < n; ++i) expected(i) = i;
  return fetch(v)(0) - expected(0);
}

double onHostInEveryBuild(Kokkos::View<double *, Kokkos::HostSpace> v) {
  auto h = create_mirror_view(v);
  v(0) = 1;
  return h(0);
}

template <class Space> double copiedOnlyForGpu(Values a, Values b) {
  auto ha = create_mirror_view(a), hb = create_mirror_view(b);
  fill(a), fill(b);
  if (!std::is_same<Space, Kokkos::Serial>::value) deep_copy(ha, a);
  const double first = ha(0);
  if constexpr (!std::is_same<Space, Kokkos::Serial>::value) deep_copy(hb, b);
  return first + hb(0);
}
template double copiedOnlyForGpu<Kokkos::DefaultExecutionSpace>(Values, Values);

double copiedUnderMacro(Values v) {
  auto h = create_mirror_view(v);
  fill(v);
#ifdef KOKKOS_ENABLE_CUDA
  deep_copy(h, v);
#endif
  return h(0);
}

struct Field {
  Values device;
  Mirror host;
  Field(int n) : device("device", n) { host = create_mirror_view(device); }
  void download() { deep_copy(host, device); }
  void exchange();
  double peek() const { return host(0); }
  double step() {
    fill(device);
    download();
    const double first = peek();
    fill(device);
    exchange();
    return first + host(0);
  }
};

struct Upload {
  Upload(Values to, Mirror from) : to(to), from(from) {}
  ~Upload() { deep_copy(to, from); }
  Values to;
  Mirror from;
};
void copiedByADestructor(Values u) {
  const Mirror h = create_mirror_view(u);
  const Upload atTheEnd(u, h);
  for (int i = 0; i < 8; ++i) h(i) = i;
}
