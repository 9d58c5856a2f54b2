// RUN: %check-fix --fix-notes %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <stdexcept>

using Field = Kokkos::View<double *>;

double sum(Field u) {
  double total = 0;
  // CHECK: :[[@LINE+3]]:{{.*}} warning: code on the host reaches device memory through 'u'
  // FIXED: const auto u_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), u);
  // FIXED-NEXT: total += u_host(i);
  for (int i = 0; i < 4; ++i) total += u(i);
  return total;
}

void check(Field u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning: device code cannot throw
    // FIXED: if (u(i) < 0) Kokkos::abort("negative");
    if (u(i) < 0) throw std::runtime_error("negative");
  });
}

// A View's destructor does not keep the object from being copied.
struct Gas {
  double gamma;
  Field rho;
  KOKKOS_FUNCTION double pressure(int i) const { return gamma * rho(i); }
  void fill(Field p) const {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { p(i) = pressure(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel calls method 'pressure'
    // FIXED: { p(i) = self.pressure(i); }
  }
};
