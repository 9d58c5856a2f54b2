// The library's reduction calls the unmarked operator on the device.
// XFAIL: *
// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

struct Total {
  double value = 0;
  void operator+=(const volatile Total &other) volatile { value += other.value; }
  // CHECK: warning: {{.*}} [gpu-host-call]
};

void sum(Total &total) {
  Kokkos::parallel_reduce(3, KOKKOS_LAMBDA(int, Total &part) { part.value += 1; }, total);
}
