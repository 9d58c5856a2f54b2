// A finding with no fix shows the code to write.
// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <memory>
#include <vector>

using Values = Kokkos::View<double *>;
struct Law { KOKKOS_FUNCTION virtual double pressure(double) const = 0; double gamma; };
double table[4];

// CHECK: :[[@LINE+2]]:{{.*}} warning: code on the device uses 'table'
// CHECK: note: copy what 'table' leads to into device memory, and use that copy: Kokkos::View<T *> copy("copy", n); Kokkos::deep_copy(copy, Kokkos::View<const T *, Kokkos::HostSpace>(table, n));
KOKKOS_FUNCTION double lookUp(int i) { return table[i]; }

void views(Values u, Kokkos::View<double *, Kokkos::HostSpace> v) {
  // CHECK: :[[@LINE+2]]:{{.*}} warning: code on the device reaches host memory through 'v'
  // CHECK: note: give the kernel a copy in device memory: const auto v_device = Kokkos::create_mirror_view_and_copy(Kokkos::DefaultExecutionSpace::memory_space(), v);
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = v(i) + lookUp(i); });
  double *raw = u.data();
  // CHECK: :[[@LINE+2]]:{{.*}} warning: code on the host reaches device memory through 'raw'
  // CHECK: note: do this in a kernel, or on a copy in host memory: auto copy = {{.*}}Kokkos::View<const T *>(raw, n));
  raw[0] = 1;
}

double fromTheInput(int);
double readsAGlobal(int i) { return table[i] + fromTheInput(i); }

void callsAndIndices(int n) {
  Values u("u", n);
  // CHECK: :[[@LINE+2]]:{{.*}} warning: device code calls 'readsAGlobal'
  // CHECK: note: do this on the host, and give the kernel the result: const auto result = readsAGlobal(...); or write a version for the device, marked 'KOKKOS_FUNCTION'
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = readsAGlobal(0); });
  // CHECK: :[[@LINE+2]]:{{.*}} warning: index i + 1 is n
  // CHECK: note: change the range of the launch or the size of the array, or guard the access: if (0 <= i + 1 && i + 1 <= n - 1)
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i + 1) = 0; });
}

struct Solver {
  std::vector<double> m_x;
  std::unique_ptr<Law> m_law;
  int m_escaped;

  void run(Values u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning: kernel reads member 'm_x'
    // CHECK: note: copy what 'm_x' leads to into device memory, and use that copy: {{.*}}(m_x.data(), n));
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_x[i]; });
    // CHECK: :[[@LINE+2]]:{{.*}} warning: kernel reads member 'm_law'
    // CHECK: note: build the object in a kernel, in device memory: new (memory) Law(...)
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_law->pressure(u(i)); });
    // CHECK: :[[@LINE+2]]:{{.*}} warning: kernel writes member 'm_escaped'
    // CHECK: note: make a total with Kokkos::parallel_reduce; or write to device memory, and copy that into 'm_escaped' after the launch: {{.*}}Kokkos::deep_copy(m_escaped, result);
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { if (u(i) > 1) ++m_escaped; });
  }
};
