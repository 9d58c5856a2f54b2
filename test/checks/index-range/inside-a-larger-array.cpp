// Neither a scan that data ends nor a step back into the parent's memory is out of range.
// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

void scanToASentinel(Kokkos::View<int *> lengths) {
  Kokkos::parallel_for(lengths.extent(0), KOKKOS_LAMBDA(int i) {
    int ids[8] = {4, 7};
    int count = 0;
    for (; ids[count] != 0; ++count) {
    }
    lengths(i) = count + ids[8];
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-index-range]
  });
}

void ghostCell(int n) {
  Kokkos::View<int *> padded("padded", n + 1);
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) {
    Kokkos::View<int *, Kokkos::MemoryUnmanaged> inner(padded.data() + 1, n);
    (inner.data() - 1)[0] = 0;
  });
}

void headerBeforeASlot(Kokkos::View<int *, Kokkos::MemoryUnmanaged> slot, Kokkos::View<int *> tags) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { tags(i) = (slot.data() - 1)[0]; });
}
