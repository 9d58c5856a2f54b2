// A field is also set through a structured binding or a pointer to it.
// RUN: %check %s -- %stand-in
// RUN: not %gpu-tidy --whole-program=false --unjudged %s -- %stand-in | FileCheck %s --check-prefix=LIST
#include <Kokkos_Core.hpp>
#include <initializer_list>

struct Bound { double *data; int size; };
struct Pointed { double *data; };
struct Copied { double *data; int size; };

void throughBinding(Kokkos::View<double *> device) {
  static double table[4];
  Bound field{device.data(), 4};
  auto &[data, size] = field;
  data = table;
  // LIST-DAG: :[[@LINE+1]]:{{.*}} remark: unjudged pointer or View use: both host and device memory can get there
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { field.data[i] = 0; });
}

void throughPointer(Kokkos::View<double *> device) {
  static double table[4];
  Pointed field{device.data()};
  double *Pointed::*which = &Pointed::data;
  field.*which = table;
  // LIST-DAG: :[[@LINE+1]]:{{.*}} remark: unjudged pointer or View use: a pointer to the member 'data' may set it
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { field.data[i] = 0; });
}

struct Fields {
  double spare[4], *u = spare, *v = spare;
  explicit Fields(Kokkos::View<double *> device) {
    for (auto each : {&Fields::u, &Fields::v})
      this->*each = device.data();
  }
};
void setInALoop(Kokkos::View<double *> device) {
  double *u = Fields(device).u;
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u[i] = 0; });
}

void onlyACopyIsSet(Kokkos::View<double *> device) {
  static double table[4];
  Copied field{table, 4};
  auto [data, size] = field;
  data = device.data();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the device reaches host memory through 'field.data'
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { field.data[i] = 0; });
}
