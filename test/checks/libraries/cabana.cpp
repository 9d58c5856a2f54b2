// RUN: %check %s -- %frameworks %kokkos-pch
#include <Cabana_Core.hpp>

using Particles = Cabana::AoSoA<Cabana::MemberTypes<double>, Kokkos::DefaultExecutionSpace::memory_space>;

double slices(Particles particles, Particles::host_mirror_type given) {
  const auto mirror = Cabana::create_mirror_view_and_copy(Kokkos::HostSpace(), particles);
  const auto far = Cabana::slice<0>(particles), near = Cabana::slice<0>(mirror);
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { particles.getTuple(i), far(i) = near(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} on the device reaches host memory through 'near' [gpu-host-memory]
  given.getTuple(0);
  particles.getTuple(0);
  // CHECK: :[[@LINE-1]]:3: warning: code on the host reaches device memory through 'particles' [gpu-host-memory]
  const auto masses = Cabana::slice<0>(Particles());
  return Cabana::slice<0>(given)(0) + near(0) + masses(0);
  // CHECK: :[[@LINE-1]]:{{.*}} on the host reaches device memory through 'masses' [gpu-host-memory]
}
