// Calls that device code makes without naming the callee.
// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <cstdlib>

double roomTemperature();
double seaLevel();
double dewPoint();
double unused();
KOKKOS_FUNCTION double humidity() {
  return dewPoint();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls 'dewPoint'
}
struct Probe {
  Probe();
};

struct Cell {
  double temperature = roomTemperature();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls 'roomTemperature'{{.*}}[gpu-host-call]
  // CHECK: note: reached from the object that is made or deleted here
};
struct Column {
  double height = seaLevel();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls 'seaLevel'
  double given = unused();
  KOKKOS_FUNCTION Column() : given(1) {}
};
struct Air {
  double water = humidity();
};
struct Station {
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls 'Probe::Probe'
  Air air;
  Probe probe;
};
struct MadeOnHost {
  double value = unused();
};

struct Pooled {
  static void *operator new(size_t size);
  static void operator delete(void *memory);
};
struct Marked {
  KOKKOS_FUNCTION static void *operator new(size_t size) { return malloc(size); }
  KOKKOS_FUNCTION static void operator delete(void *memory) { free(memory); }
};

void makes(Kokkos::View<double *> u) {
  const MadeOnHost captured;
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) {
    Station station;
    u(i) = Cell{}.temperature + Column().height + captured.value + MadeOnHost{1}.value;
    Pooled *pooled = new Pooled;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls 'Pooled::operator new'
    delete pooled;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls 'Pooled::operator delete'
    delete new Marked;
    ::delete ::new Pooled;
  });
}

template <int Case> struct Total {
  double value = 0;
  void operator+=(const volatile Total &other) volatile { value += other.value; }
};
struct MarkedTotal {
  double value = 0;
  KOKKOS_FUNCTION void operator+=(const volatile MarkedTotal &other) volatile { value += other.value; }
};
struct Joins {
  using value_type = Total<1>;
  KOKKOS_FUNCTION void operator()(int, Total<1> &part) const { part.value += 1; }
  KOKKOS_FUNCTION void join(volatile Total<1> &to, const volatile Total<1> &from) const { to.value += from.value; }
};

void sums(Total<0> &total, Total<1> &joined, Total<2> &onHost, MarkedTotal &marked) {
  Kokkos::parallel_reduce(3, KOKKOS_LAMBDA(int, Total<0> &part) { part.value += 1; }, total);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls 'Total::operator+='
  // CHECK: note: 'parallel_reduce' applies it to the values on the device
  Kokkos::parallel_reduce(3, Joins(), joined);
  Kokkos::parallel_reduce(3, KOKKOS_LAMBDA(int, MarkedTotal &part) { part.value += 1; }, marked);
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 3), [](int, Total<2> &part) { part.value += 1; }, onHost);
}
