// With a marker, each function would run code that only the host has, and the next audit would be clean.
// RUN: %check-no-fix %s -- %stand-in
// RUN: %check-no-fix --tool %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <array>
#include <tuple>

struct Dual {
  double value;
  Dual() : value(2) {}
};
struct Marked {
  double value;
  KOKKOS_FUNCTION Marked(double x) : value(x) {}
};
struct Pair {
  template <int I> double get() const { return rand(); }
};
template <> struct std::tuple_size<Pair> : std::integral_constant<size_t, 2> {};
template <size_t I> struct std::tuple_element<I, Pair> {
  using type = double;
};
bool isLess(double a, double b) { return a < b; }
unsigned abs(unsigned a) { return a; }
double max(double, double, double);
constexpr double lowest = 1e-8, highest = 1e8;

double inArray(double x) { std::array<Dual, 2> all; return all[1].value * x; }
double inPair(double x) { return std::make_pair(Marked(x), 1).first.value; }
double byComparison(double x) { return std::max(x, 2.0, isLess); }
double byNamesake(double x) { return abs(unsigned(x)); }
double clamped(double x) { return std::min(x, std::max(lowest, highest)); }
double unpacked(double x) { auto [a, b] = Pair(); return a + b + x; }
double largest(double x) { return max(x, 1.0, 2.0); }

void run(Kokkos::View<double *> u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    u(i) += inArray(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'inArray'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'inArray' makes a call that may not work on the device
    u(i) += inPair(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'inPair'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'inPair' makes a call that may not work on the device
    u(i) += byComparison(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'byComparison'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'byComparison' uses a type that the device lacks
    u(i) += byNamesake(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'byNamesake'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'byNamesake' makes a call that may not work on the device
    u(i) += clamped(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'clamped'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'clamped' uses a variable of the host
    u(i) += unpacked(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'unpacked'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'rand' is a library's host function
    u(i) += largest(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'largest'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: the body of 'max' is not in this file
  });
}
