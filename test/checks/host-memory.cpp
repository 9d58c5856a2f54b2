// RUN: %check %s -- %stand-in
// RUN: %check --tool %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <cstdlib>
#include <vector>

using Field = Kokkos::View<double *>;

double gravity = 9.81;
constexpr double weights[] = {0.25, 0.5, 0.25};
constexpr double pi = 3.14;

void sources(Field u, std::vector<double> &values, int n) {
  double local = 1;
  const double *stack = &local;
  const double *heap = new double[n];
  const auto *raw = static_cast<double *>(std::malloc(n * sizeof(double)));
  const double *elements = values.data();
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    u(i) = *stack;
    // CHECK: :[[@LINE-1]]:13: warning: code on the device reaches host memory through 'stack' [gpu-host-memory]
    // CHECK: :[[@LINE-3]]:11: note: launched on the device by 'parallel_for' here
    // CHECK: :[[@LINE-9]]:10: note: 'local' is on the host's stack
    u(i) += heap[i];
    // CHECK: :[[@LINE-1]]:13: warning: code on the device reaches host memory through 'heap' [gpu-host-memory]
    // CHECK: :[[@LINE-7]]:11: note: launched on the device by 'parallel_for' here
    // CHECK: :[[@LINE-11]]:24: note: 'new' gives host memory here
    u(i) += raw[i];
    // CHECK: :[[@LINE-1]]:13: warning: code on the device reaches host memory through 'raw' [gpu-host-memory]
    u(i) += elements[i];
    // CHECK: :[[@LINE-1]]:13: warning: code on the device reaches host memory through 'elements' [gpu-host-memory]
    // CHECK: :[[@LINE-13]]:11: note: launched on the device by 'parallel_for' here
    // CHECK: :[[@LINE-20]]:44: note: this type keeps its elements in host memory
    u(i) += gravity;
    // CHECK: :[[@LINE-1]]:13: warning: code on the device uses 'gravity', which is in host memory [gpu-host-memory]
    // CHECK: :[[@LINE-17]]:11: note: launched on the device by 'parallel_for' here
    // CHECK: :[[@LINE-28]]:8: note: 'gravity' is a host variable
    u(i) += weights[i % 3];
    // CHECK: :[[@LINE-1]]:13: warning: code on the device uses 'weights', which is in host memory [gpu-host-memory]
    u(i) += pi;
  });
}

KOKKOS_FUNCTION double first(const double *values) {
  return values[0];
  // CHECK: :[[@LINE-1]]:10: warning: code on the device reaches host memory through 'values' [gpu-host-memory]
  // CHECK: :[[@LINE+7]]:57: note: reached through this call to 'first'
  // CHECK: :[[@LINE+6]]:11: note: launched on the device by 'parallel_for' here
  // CHECK: :[[@LINE+2]]:36: note: 'new' gives host memory here
}
const double *makeTable() { return new double[4](); }
void throughParametersAndResults(Field u, int n) {
  const double *table = makeTable();
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = first(table); });
}

struct Span {
  const double *data;
};
void throughField(Field u, int n) {
  Span span;
  span.data = new double[n];
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = span.data[i]; });
  // CHECK: :[[@LINE-1]]:62: warning: code on the device reaches host memory through 'span.data' [gpu-host-memory]
}

class Table {
public:
  explicit Table(int n) : values(new double[n]) {}
  void copyTo(Field u, int n) {
    const double *hoisted = values;
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = hoisted[i]; });
    // CHECK: :[[@LINE-1]]:59: warning: code on the device reaches host memory through 'hoisted' [gpu-host-memory]
  }

private:
  double *values;
};

void hostViewInKernel(Field u, int n) {
  const Kokkos::View<double *, Kokkos::HostSpace> host("host", n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = host(i); });
  // CHECK: :[[@LINE-1]]:57: warning: code on the device reaches host memory through 'host' [gpu-host-memory]
}

double deviceViewOnHost(int n) {
  const Field u("u", n);
  return u(0);
  // CHECK: :[[@LINE-1]]:10: warning: code on the host reaches device memory through 'u' [gpu-host-memory]
  // CHECK: :[[@LINE-3]]:15: note: this type keeps its elements in device memory
}

const double *unseen();
void unknownIsSilent(Field u, const double *given, bool choice, int n) {
  const double *result = unseen();
  const double *either = choice ? new double[n] : u.data();
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = given[i] + result[i] + either[i]; });
}

void onlyTheAddressIsUsed(Field u, int n) {
  const double *heap = new double[n];
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = heap != nullptr; });
}

void arrayIsCopied(Field u, int n) {
  const double local[] = {1, 2};
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = local[i % 2]; });
}

KOKKOS_FUNCTION double sum(const double *values, int n) { return n ? *values + sum(values + 1, n - 1) : 0; }
double recursionEndsAndEachSideHasItsOwnMemory(Field u, int n) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { u(0) = sum(u.data(), n); });
  const double local[] = {1, 2};
  return sum(local, 2);
}
