// A class that is derived from a View lies where its base's type says.
// RUN: %check %s -- %kokkos
// RUN: not %gpu-tidy --whole-program=false --unjudged %s -- %kokkos | FileCheck --check-prefix=OPEN %s --implicit-check-not='remark: unjudged pointer'
#include <Kokkos_Core.hpp>

template <class Space> struct Field : Kokkos::View<double *, Space> {
  explicit Field(int n) : Kokkos::View<double *, Space>("field", n) {}
};

struct Plain : Kokkos::View<double *> {
  using View::View;
};

void bothSides(int n) {
  Field<Kokkos::HostSpace> onHost(n);
  Field<Kokkos::DefaultExecutionSpace> onDevice(n);
  onHost(0) = 1;
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { onHost(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: code on the device reaches host memory through 'onHost'
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { onDevice(i) = onHost.extent(0); });
  // OPEN: :[[@LINE-1]]:{{.*}} remark: unjudged pointer or View use: it is not followed which memory a 'Field' gives to its base
}

double onTheHost(const Plain &values) {
  return values(0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} 'values'
}

struct Dual : Kokkos::View<double *> {
  double *onHost;
  double &operator()(int i) const { return onHost[i]; }
};

double byOwnAccessor(const Dual &values) { return values(0); }

struct Solver {
  Field<Kokkos::HostSpace> m_table{4};
  void step(Kokkos::View<double *> u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_table(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'm_table' through 'this'
    // CHECK: note: {{.*}}'m_table' leads to host memory, so a copy would only hide the bug
  }
};
