// A qualified call cannot be hoisted, so the fix on the note captures a copy of the object.
// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix-notes}
// RUN: %{works}
#include <Kokkos_Core.hpp>

#include "device_test.h"

struct Field {
  Kokkos::View<int *> m_values{"values", 8};
  int m_steepness = 2;

  KOKKOS_FUNCTION int profile(int x) const { return m_steepness * x * x; }

  void fill() {
    // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_values' through 'this'{{.*}}[gpu-this-capture]
    Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { m_values(i) = i + Field::profile(i); });
    // FINDING: note: use 'KOKKOS_CLASS_LAMBDA'
  }
};

int main(int argc, char **argv) {
  Kokkos::ScopeGuard kokkos(argc, argv);
  Field field;
  field.fill();
  // BEFORE: cudaErrorIllegalAddress
  return expect(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), field.m_values)(7), 105);
}
