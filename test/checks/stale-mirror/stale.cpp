// RUN: %check %s -- %kokkos-pch
// RUN: %check %s --prefixes=NONE --option=gpu-host-memory.UnifiedMemory=managed -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <cstdio>
#include <vector>

using Values = Kokkos::View<double *>;
using Kokkos::create_mirror_view;
using Kokkos::deep_copy;
using Kokkos::parallel_for;

double neverCopied(int n) {
  Values v("v", n);
  auto h = create_mirror_view(v);
  parallel_for(n, KOKKOS_LAMBDA(int i) { v(i) = i; });
  // CHECK: :[[@LINE+4]]:10: warning: mirror 'h' is read while view 'v' holds newer data; on a GPU they are separate allocations [gpu-stale-mirror]
  // CHECK: :[[@LINE-2]]:42: note: view 'v' is written here
  // CHECK: :[[@LINE-4]]:12: note: the mirror is made here
  // CHECK: :[[@LINE+1]]:3: note: copy first: 'Kokkos::deep_copy(h, v)'
  return h(1) + h(2);
}

double filledByCaller(Values v) {
  const Values::HostMirror h = create_mirror_view(Kokkos::HostSpace(), v);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read while view 'v' holds newer data
  return h(0);
  // CHECK: note: the mirror is made here, and gets none of the view's data
}

void neverUploaded(Values v, int n) {
  auto h = create_mirror_view(v);
  for (int i = 0; i < n; ++i) h(i) = i;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: view 'v' is read while mirror 'h' holds newer data
  parallel_for(n, KOKKOS_LAMBDA(int i) { v(i) = 2 * v(i); });
}

void copiedTooLate(Values v, int n) {
  auto h = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), v);
  for (int step = 0; step < n; ++step) {
    parallel_for(n, KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&v(0), 1.0); });
    // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read
    if (step % 10 == 0) std::printf("%g\n", h(0));
    deep_copy(h, v);
  }
}

void staleInNextIteration(Values v, int n) {
  auto h = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), v);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read
  while (h(0) > 1)
    parallel_for(n, KOKKOS_LAMBDA(int i) { v(i) /= 2; });
}

void uploadedTooLate(Values v, Values w, int n) {
  auto h = create_mirror_view(v);
  for (int step = 0; step < n; ++step) {
    for (int i = 0; i < n; ++i) h(i) = step;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: view 'v' is read
    parallel_for(n, KOKKOS_LAMBDA(int i) { w(i) += v(i); });
    deep_copy(v, h);
  }
}

double copyOnlyBeforeReturn(Values v, bool early) {
  auto h = create_mirror_view(v);
  deep_copy(v, 2.0);
  if (early) {
    deep_copy(h, v);
    return h(1);
  }
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read
  return h(0);
}

double wrongWay(int n) {
  Values v("v", n);
  auto h = create_mirror_view(v);
  parallel_for(n, KOKKOS_LAMBDA(int i) { v(i) = i; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is copied over the newer data in view 'v'
  deep_copy(v, h);
  return h(0);
}

void wrongWayUp(int n) {
  Values v("v", n);
  auto h = create_mirror_view(v);
  h(0) = 1;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: view 'v' is copied over the newer data in mirror 'h'
  deep_copy(h, v);
}

void usedByCopy(Values v, Values w) {
  auto h = create_mirror_view(v);
  deep_copy(h, 1.0);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: view 'v' is read
  deep_copy(w, v);
}

double aliases(Values v, int n) {
  Values::HostMirror h;
  h = create_mirror_view(v);
  deep_copy(h, v);
  const auto &same = v;
  auto tail = Kokkos::subview(same, Kokkos::make_pair(1, n));
  Kokkos::View<const double *, Kokkos::HostSpace> shown = h;
  const auto bump = KOKKOS_LAMBDA(int i) { ++tail(i); };
  parallel_for(n - 1, bump);
  double sum = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read
  for (int i = 0; i < n; ++i) sum += shown(i);
  return sum;
}

KOKKOS_FUNCTION void set(const Values &to, int i) { to(i) = i; }
void fill(Values to) { parallel_for(to.extent(0), KOKKOS_LAMBDA(int i) { set(to, i); }); }
template <class Host> void print(const Host &from) { std::printf("%g\n", from(0)); }
Values::HostMirror fetch(const Values &from) {
  auto h = create_mirror_view(from);
  deep_copy(h, from);
  return h;
}
void helpers(Values v) {
  auto h = fetch(v);
  fill(v);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read
  print(h);
  // CHECK: note: the call reads it here
}

template <class Body> void each(int n, const Body &body) { parallel_for(n, KOKKOS_LAMBDA(int i) { body(i); }); }
double wrapper(Values v) {
  auto h = fetch(v);
  each(8, KOKKOS_LAMBDA(int i) { v(i) = 1; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read
  return h(0);
}

struct Fill {
  Values to;
  KOKKOS_FUNCTION void operator()(int i) const { to(i) = 1; }
};
struct Total {
  Values from;
  explicit Total(Values from) : from(from) {}
  KOKKOS_FUNCTION void operator()(int i, double &sum) const { sum += from(i); }
};
double functors(Values v, Values w) {
  auto h = fetch(v), g = fetch(w);
  parallel_for(8, Fill{v});
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read
  g(0) = h(0);
  double sum = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: view 'w' is read
  Kokkos::parallel_reduce(8, Total(w), sum);
  return sum;
}

double reducedIntoView(int n) {
  Kokkos::View<double> total("total");
  auto h = create_mirror_view(total);
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, double &sum) { sum += i; }, total);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read
  return h();
}

void hostKernel(Values v) {
  auto h = create_mirror_view(v);
  parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 8), [=](int i) { h(i) = i; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: view 'v' is read
  parallel_for(8, KOKKOS_LAMBDA(int i) { v(i) += 1; });
}

double separateAndNeverFilled(Values v) {
  auto h = Kokkos::create_mirror(v);
  fill(v);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read
  return h(0);
}

struct Field {
  Values device;
  Values::HostMirror host;
  Field(int n) : device("device", n), host(create_mirror_view(device)) {}
  double step() {
    parallel_for(8, KOKKOS_CLASS_LAMBDA(int i) { device(i) += 1; });
    // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'host' is read while view 'device' holds newer data
    return host(0);
  }
};

template <class T> T neverInstantiated(int n) {
  Kokkos::View<T *> v("v", n);
  auto h = Kokkos::create_mirror_view(v);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(i) = i; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read
  return h(0);
}

void transmit(const double *values, int count);
void pointerSent(Values v) {
  auto h = fetch(v);
  fill(v);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read
  transmit(h.data(), 8);
}

void neverCopiedBack(const Values &weights) {
  auto h = create_mirror_view(weights);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is written but never copied to view 'weights'
  for (int i = 0; i < 8; ++i) h(i) = i;
  // CHECK: :[[@LINE+1]]:1: note: copy first: 'Kokkos::deep_copy(weights, h)'
}

struct OnHost {
  Values::HostMirror shown;
  explicit OnHost(const Field &field) : shown(create_mirror_view(field.device)) {}
  double first() const { return shown(0); }
};
double inAnotherStruct(Field &field) {
  const OnHost copy(field);
  fill(field.device);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'shown' is read while view 'device'
  return copy.first();
}

Values returnedUnfilled() {
  Values made("made", 8);
  auto h = create_mirror_view(made);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is written but never copied to view 'made'
  for (int i = 0; i < 8; ++i) h(i) = i;
  return made;
}

void readFromAFile(Values u, std::FILE *file) {
  auto h = create_mirror_view(u);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is written but never copied to view 'u'
  std::fread(h.data(), sizeof(double), 8, file);
}

struct Column {
  Column() : device("device", 8), host(create_mirror_view(device)) {}
  double &operator[](int i) { return host(i); }
  Values device;
  Values::HostMirror host;
};
void writtenThroughAnAccessor(Values out) {
  Column column;
  for (int i = 0; i < 8; ++i) column[i] = i;
  const Values from = column.device;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: view 'device' is read while mirror 'host' holds newer data
  parallel_for(8, KOKKOS_LAMBDA(int i) { out(i) = from(i); });
}

std::vector<double> returnedAsVector(Values u) {
  auto h = create_mirror_view(u);
  parallel_for(8, KOKKOS_LAMBDA(int i) { u(i) = i; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read while view 'u' holds newer data
  return std::vector<double>(h.data(), h.data() + 8);
}
