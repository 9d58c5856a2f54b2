// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

using Values = Kokkos::View<double *>;
using Window = Kokkos::View<double *, Kokkos::MemoryUnmanaged>;
extern "C" int MPI_Send(const void *, int);

void emptiedByHook() {
  Values u("u", 3);
  Kokkos::push_finalize_hook([&] { u = Values(); });
  Kokkos::finalize();
}

void onlyReadByHook() {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'u' outlives 'Kokkos::finalize'
  Values u("u", 3);
  Kokkos::push_finalize_hook([&] { printf("%zu", u.size()); });
  Kokkos::finalize();
}

Window scratch(int n) {
  Values u("u", n);
  return u;
}

void throughWindow(int n) {
  const Window w = scratch(n);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel uses the memory of 'u', which has been released
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { w(i) = 2; });
}

void emptiedByMethod() {
  Values u("u", 3);
  u.assign_data(nullptr);
  Kokkos::finalize();
}
