// A default member initialiser runs where the object is built.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

double gravity = 9.8, viscosity = 1, density = 2, onHost = 3;
constexpr double fixed = 1;
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}'gravity'
struct Plain { double g = gravity; };
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}'viscosity'
struct Listed { int cell; double nu = viscosity; };
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}'density'
struct Built { double rho = density; KOKKOS_INLINE_FUNCTION explicit Built(int) {} };
struct Harmless { double given = onHost, constant = fixed; };

void run(Kokkos::View<double *> u) {
  const Harmless outside;
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) {
    u(i) = Plain().g + Listed{i}.nu + Built(i).rho + Harmless{1}.constant + outside.given;
  });
}
