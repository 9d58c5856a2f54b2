// A View that is laid over another's memory is judged by that, in a file that lays none over the host's.
// RUN: %gpu-tidy --whole-program=false --unjudged %s -- %kokkos 2>&1 | FileCheck %s --implicit-check-not='remark: unjudged pointer'
// CHECK: pointer and View uses: 1 judged, 0 unjudged
#include <Kokkos_Core.hpp>

using Unmanaged = Kokkos::View<double *, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

void onDevice(Kokkos::View<double *> owner) {
  Unmanaged part;
  part = Unmanaged(owner.data(), 2);
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { part(i) = 0; });
}
