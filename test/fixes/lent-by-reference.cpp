// A kernel's output may be the member, if a reference to that gets out of sight.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <array>
#include <functional>

struct Sink {
  virtual void bind(std::array<double, 2> &) {}
};

struct Bound {
  std::array<double, 2> m_c{1, 2};
  void step(double *out, double *&kept) {
    auto &[first, second] = m_c;
    kept = &first;
    // CHECK: :[[@LINE+2]]:{{.*}} warning: kernel reads member
    // CHECK: note: no automatic fix: 'm_c' may change here
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { out[0] += 1; out[1] += m_c[0]; });
  }
};

struct Overridden {
  std::array<double, 2> m_c{1, 2};
  void step(double *out, Sink &sink) {
    sink.bind(m_c);
    // CHECK: :[[@LINE+2]]:{{.*}} warning: kernel reads member
    // CHECK: note: no automatic fix: 'm_c' may change here
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { out[0] += 1; out[1] += m_c[0]; });
  }
};

struct Wrapped {
  std::array<double, 2> m_c{1, 2};
  void step(double *out, double *&kept) {
    kept = std::ref(m_c).get().data();
    // CHECK: :[[@LINE+2]]:{{.*}} warning: kernel reads member
    // CHECK: note: no automatic fix: 'm_c' may change here
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { out[0] += 1; out[1] += m_c[0]; });
  }
};

struct InAnotherBuild {
  std::array<double, 2> m_c{1, 2};
  void step(double *out) {
    auto &c = m_c;
#ifdef IN_PLACE
    out = c.data();
#endif
    c[0] = 1;
    // CHECK: :[[@LINE+2]]:{{.*}} warning: kernel reads member
    // CHECK: note: no automatic fix: 'm_c' may change here
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { out[0] += 1; out[1] += m_c[0]; });
  }
};

struct Pair {
  double values[2] = {1, 2};
  KOKKOS_FUNCTION double sum() const { return values[0] + values[1]; }
  double *data() { return values; }
};

struct LentByMethod {
  Pair m_c;
  void step(double *out, double *&kept) {
    kept = m_c.data();
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_c' may change here
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { out[0] += 1; out[1] += m_c.sum(); });
  }
};

Kokkos::View<double *> over(double *values, int count);
struct UnderView {
  double m_c[2] = {1, 2};
  std::array<Kokkos::View<double *>, 1> views{over(m_c, 2)};
  void step(Kokkos::View<double *> out) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_c' may change here
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { out(0) += 1; out(1) += m_c[0]; });
  }
};
