// RUN: %check %s -- %stand-in
// RUN: %check --tool %s -- %stand-in
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;

void byDefault(Field u, int n) {
  const double step = 1.0 / n;
  Kokkos::parallel_for(n, [&] KOKKOS_FUNCTION(int i) { u(i) = i * step; });
  // CHECK: :[[@LINE-1]]:56: warning: kernel captures 'u' by reference, so it holds a host address that is invalid on the device [gpu-reference-capture]
  // CHECK: :[[@LINE-2]]:11: note: launched on the device by 'parallel_for' here
  // CHECK: :[[@LINE-5]]:22: note: 'u' is on the host's stack
  // CHECK: :[[@LINE-4]]:67: note: it also refers to the host through 'step'
}

double byName(Field u, int n) {
  double sum = 0;
  Kokkos::parallel_for(n, [=, &sum] KOKKOS_FUNCTION(int i) { sum += u(i); });
  // CHECK: :[[@LINE-1]]:62: warning: kernel captures 'sum' by reference{{.*}}[gpu-reference-capture]
  return sum;
}

void byInitCapture(Field u, int n) {
  double step = 1.0 / n;
  Kokkos::parallel_for(n, [u, &h = step] KOKKOS_FUNCTION(int i) { u(i) = h; });
  // CHECK: :[[@LINE-1]]:74: warning: kernel captures 'h' by reference{{.*}}[gpu-reference-capture]
}

void inCapturedLambda(Field u, int n) {
  double step = 1.0 / n;
  const auto position = [&] KOKKOS_FUNCTION(int i) { return i * step; };
  // CHECK: :[[@LINE-1]]:65: warning: kernel captures 'step' by reference{{.*}}[gpu-reference-capture]
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = position(i); });
}

struct Scale {
  Field u;
  const double &factor;
  KOKKOS_FUNCTION void operator()(int i) const {
    u(i) *= factor;
    // CHECK: :[[@LINE-1]]:13: warning: kernel uses reference 'factor', which holds a host address that is invalid on the device [gpu-reference-capture]
    // CHECK: :[[@LINE+7]]:11: note: launched on the device by 'parallel_for' here
    // CHECK: :[[@LINE+5]]:16: note: 'factor' is on the host's stack
    // CHECK: :[[@LINE-6]]:17: note: hold it by value; return results through device memory or a reduction
  }
};
void inField(Field u, int n) {
  const double factor = 2.0 / n;
  Kokkos::parallel_for(n, Scale{u, factor});
}

template <class T> void neverInstantiated(Field u, int n, T value) {
  Kokkos::parallel_for(n, [u, &value] KOKKOS_FUNCTION(int i) { u(i) = value; });
  // CHECK: :[[@LINE-1]]:71: warning: kernel captures 'value' by reference{{.*}}[gpu-reference-capture]
}

void referenceIsCopied(const Field &u, const double &step, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = step; });
}

void constantIsNotCaptured(Field u, int n) {
  constexpr double step = 0.5;
  // NOLINTNEXTLINE(gpu-lambda-restriction): nvcc sees a capture all the same.
  Kokkos::parallel_for(n, [&, u] KOKKOS_FUNCTION(int i) { u(i) = step; });
}

void madeOnDevice(Field u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    double sum = 0;
    const auto add = [&](int j) { sum += u(j); };
    add(i);
    u(i) = sum;
  });
}

double runsOnHost(int n) {
  double sum = 0;
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(0, n), [&](int i) { sum += i; });
  return sum;
}

struct Transposed {};
struct Settings {
  Transposed order;
  double factor;
};
KOKKOS_FUNCTION double &element(const Field &u, int i, Transposed) { return u(i); }

struct ByTags {
  Field u;
  const Settings &settings;
  const Transposed &order;
  KOKKOS_FUNCTION void operator()(int i) const { element(u, i, settings.order) = element(u, i, order); }
};
struct ByTagAndValue {
  Field u;
  const Settings &settings;
  KOKKOS_FUNCTION void operator()(int i) const {
    double &value = element(u, i, settings.order);
    value *= settings.factor;
    // CHECK: :[[@LINE-1]]:14: warning: kernel uses reference 'settings'{{.*}}[gpu-reference-capture]
  }
};
void tagsHaveNoBytes(Field u, int n) {
  const Settings settings{};
  Kokkos::parallel_for(n, ByTags{u, settings, settings.order});
  Kokkos::parallel_for(n, ByTagAndValue{u, settings});
}
