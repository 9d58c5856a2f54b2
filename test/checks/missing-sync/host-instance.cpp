// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <vector>

extern "C" int MPI_Send(const void *, int);

void hostIsFenced(Kokkos::View<double *> u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = 2; });
  Kokkos::DefaultHostExecutionSpace().fence();
  // CHECK: :[[@LINE+1]]:3: warning: 'MPI_Send' reads 'u' while a queued kernel may still be writing it
  MPI_Send(u.data(), n);
}

void deviceIsFenced(Kokkos::View<double *> u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = 2; });
  Kokkos::DefaultExecutionSpace().fence();
  MPI_Send(u.data(), n);
}

template <class Space> void anyIsFenced(const Space &space, Kokkos::View<double *> u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = 2; });
  space.fence();
  MPI_Send(u.data(), n);
}
void use(Kokkos::View<double *> u) { anyIsFenced(Kokkos::DefaultExecutionSpace(), u, 3); }

void listedIsFenced(std::vector<Kokkos::DefaultExecutionSpace> &spaces, Kokkos::View<double *> u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = 2; });
  spaces[0].fence();
  MPI_Send(u.data(), n);
}

void listedHostIsFenced(std::vector<Kokkos::DefaultHostExecutionSpace> &spaces, Kokkos::View<double *> u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = 2; });
  spaces[0].fence();
  // CHECK: :[[@LINE+1]]:3: warning: 'MPI_Send' reads 'u' while a queued kernel may still be writing it
  MPI_Send(u.data(), n);
}
