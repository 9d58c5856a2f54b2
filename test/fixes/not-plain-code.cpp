// Nothing says that these would fail on the device, and nothing shows that they would work.
// RUN: %check-no-fix %s -- %stand-in
// RUN: %check-no-fix --tool %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <array>
#include <optional>

struct Shape {
  KOKKOS_FUNCTION Shape() {}
  virtual double area() const;
  double side = 1;
};
template <class T> T square(T x) { return x * x; }
template <class T> T outer(T x) { return square(x); }
double one() { return outer(1.0); }
#ifdef WITH_REPORT
Report report() { return outer(Report()); }
#endif

double byExtension(double x) { return ({ x; }); }
double byWideNumber(double x) { return double(__int128(x)); }
double byTable(double x) { return Shape().side * x; }
double byCheckedIndex(int i) { return std::array<double, 2>{}.at(i); }
double byOptional(double x) { return std::optional<double>(x).value(); }

void run(Kokkos::View<double *> u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    u(i) = byExtension(i);
    // CHECK: :[[@LINE-1]]:12: warning: device code calls 'byExtension'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'byExtension' has code that is not known to work on the device
    u(i) += byWideNumber(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'byWideNumber'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'byWideNumber' uses a type that the device lacks
    u(i) += byTable(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'byTable'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'byTable' has code that is not known to work on the device
    u(i) += byCheckedIndex(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'byCheckedIndex'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'byCheckedIndex' makes a call that may not work on the device
    u(i) += byOptional(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'byOptional'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'byOptional' makes a call that may not work on the device
    u(i) += square(1.0 * i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'square'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: another build may specialise or instantiate 'square'
  });
}
