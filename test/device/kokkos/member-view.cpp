// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix}
// RUN: %{works}
#include <Kokkos_Core.hpp>

#include "device_test.h"

struct Field {
  Kokkos::View<int *> m_values{"values", 8};

  void fill() {
    // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_values' through 'this'{{.*}}[gpu-this-capture]
    Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { m_values(i) = 3 * i; });
  }
};

int main(int argc, char **argv) {
  Kokkos::ScopeGuard kokkos(argc, argv);
  Field field;
  field.fill();
  // BEFORE: cudaErrorIllegalAddress
  return expect(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), field.m_values)(7), 21);
}
