// An unmanaged View lies where its pointer leads, whatever its type says.
// RUN: %check %s -- %kokkos
// RUN: not %gpu-tidy --whole-program=false --unjudged %s -- %kokkos | FileCheck --check-prefix=OPEN %s --implicit-check-not='remark: unjudged pointer'
#include <Kokkos_Core.hpp>
#include <vector>

using Unmanaged = Kokkos::View<double *, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

struct Table {
  std::vector<double> host;
  Unmanaged values;
  Table() : host(2) { values = Unmanaged(host.data(), 2); }
  void clear() {
    const auto &local = values;
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { local(i) = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: code on the device reaches host memory through 'local'
  }
};

void fromCaller(double *data, double *sum) {
  Unmanaged given(data, 2);
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) {
    const double value = given(i);
    // OPEN: :[[@LINE-1]]:{{.*}} remark: unjudged pointer or View use: it is a view of memory from elsewhere
    Kokkos::atomic_add(sum, value);
    // OPEN: :[[@LINE-1]]:{{.*}} remark: unjudged pointer or View use: no caller is seen that gives 'sum'
  });
}

void byMethod(Unmanaged view, std::vector<double> &host) {
  Unmanaged table;
  table.assign_data(host.data());
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { table(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: code on the device reaches host memory through 'table'
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { view(i) = 0; });
  // OPEN: :[[@LINE-1]]:{{.*}} remark: unjudged pointer or View use: it is a view of memory from elsewhere
}

void bySwap(std::vector<double> &host) {
  Kokkos::View<double *> current("current", 2), next(host.data(), 2);
  std::swap(current, next);
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { current(i) = 0; });
  // OPEN: :[[@LINE-1]]:{{.*}} remark: unjudged pointer or View use: it is a view of memory from elsewhere
}

void byMirrorInItsOwnSpace(std::vector<double> &host) {
  using Device = Kokkos::DefaultExecutionSpace;
  Kokkos::View<double *> mistyped(host.data(), 2);
  const auto same = Kokkos::create_mirror_view_and_copy(Device(), mistyped);
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { same(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: code on the device reaches host memory through 'same'
  Kokkos::View<double *, Kokkos::HostSpace> typed(host.data(), 2);
  const auto uploaded = Kokkos::create_mirror_view_and_copy(Device(), typed);
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { uploaded(i) = 0; });
}

void byPlacement(std::vector<double> &host) {
  Kokkos::View<double *> rebuilt;
  new (&rebuilt) Kokkos::View<double *>(host.data(), 2);
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { rebuilt(i) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: code on the device reaches host memory through 'rebuilt'
}

void ofConstantBytes(const std::vector<char> &host) {
  const Kokkos::View<const char *> mask(host.data(), 2);
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { return void(mask(i) + 1); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: code on the device reaches host memory through 'mask'
}
