// A launch between the copy and its kernel writes the member, or no copy is safe.
// RUN: %check-no-fix %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <vector>

using Field = Kokkos::View<double *>;
template <class Data> using Window = Kokkos::View<Data, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;

// The template of Kokkos 3.4 does not compile.
namespace Kokkos {
Impl::ViewCtorProp<double *> view_wrap(double *);
} // namespace Kokkos

struct Moments {
  double v[2] = {};
  KOKKOS_FUNCTION void operator+=(const volatile Moments &other) volatile { v[0] += other.v[0]; }
  KOKKOS_FUNCTION double operator()(int k) const { return v[k]; }
};

struct Solver {
  Moments m_sum;
  double m_norm, m_weights[4];
  std::vector<double> m_host;
  Field m_table;

  void intoCallable(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_sum' may change here
    auto shift = KOKKOS_LAMBDA(int i) { u(i) -= m_sum(0); };
    Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int i, Moments &sum) { sum.v[0] += i; }, m_sum);
    Kokkos::parallel_for(4, shift);
  }
  void intoWindow(Field u) {
    Window<double> result(&m_norm);
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_norm' may change here
    auto scale = KOKKOS_LAMBDA(int i) { u(i) = i / m_norm; };
    Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int i, double &sum) { sum += i; }, result);
    Kokkos::parallel_for(4, scale);
  }
  void onHost(Field u) {
    Window<double *> weights(m_weights, 4);
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_weights' may change here
    auto apply = KOKKOS_LAMBDA(int i) { u(i) = m_weights[i]; };
    Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 4), [=](int k) { weights(k) = 4; });
    Kokkos::parallel_for(4, apply);
  }
  void wrapped(Field u) {
    m_table = Field(Kokkos::view_wrap(m_host.data()), 4);
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_table' leads to host memory
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_table(i); });
  }
};

// As the timer of Kokkos 4, whose copy would not link.
namespace Kokkos {
struct Stopwatch {
  Stopwatch() = default;
  Stopwatch(const Stopwatch &);
};
} // namespace Kokkos

struct Gas {
  double m_gamma;
  Kokkos::Stopwatch m_watch;
  KOKKOS_FUNCTION double pressure(double e) const { return (m_gamma - 1) * e; }
  void step(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix:
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = pressure(i); });
  }
};
