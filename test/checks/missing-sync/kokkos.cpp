// RUN: %check-fix --fix-notes %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

extern "C" int MPI_Send(const void *, int), MPI_Recv(void *, int);
using Values = Kokkos::View<double *>;

void pack(Values to) { Kokkos::parallel_for(to.extent(0), KOKKOS_LAMBDA(int i) { to(i) = i; }); }

void sentTooEarly(Values out) {
  pack(out);
  // CHECK: :[[@LINE+1]]:3: warning: 'MPI_Send' reads 'out' while a queued kernel may still be writing it [gpu-missing-sync]
  MPI_Send(out.data(), 8);
  // FIXED: Kokkos::fence();
  // FIXED-NEXT: MPI_Send(out.data(), 8);
}

void receivedTooEarly(Values sum, Values in, int ranks) {
  for (int rank = 0; rank < ranks; ++rank) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: 'MPI_Recv' writes 'in' while a queued kernel may still be reading it
    MPI_Recv(in.data(), 8);
    Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { sum(i) += in(i); });
  }
}

struct Buffer { Kokkos::View<double **> rows; };
struct Halo {
  Buffer buffers[4];
  void send() {
    auto &all = buffers;
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int n) { all[n].rows(0, n + 1) = n; });
    for (int n = 0; n < 4; ++n)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: 'MPI_Send' reads 'rows'
      MPI_Send(Kokkos::subview(buffers[n].rows, 0, Kokkos::ALL).data(), 8);
  }
};

#define WAIT_FOR_GPU()
void waitOnlyForGpu() {
#ifdef KOKKOS_ENABLE_CUDA
  Kokkos::fence();
#endif
}

void waited(Values a, Values b) {
  pack(a);
  Kokkos::DefaultExecutionSpace().fence();
  MPI_Send(a.data(), 8);
  pack(a);
  Kokkos::deep_copy(b, 0.0);
  MPI_Send(a.data(), 8);
  pack(a);
  double total = 0;
  Kokkos::parallel_reduce(8, KOKKOS_LAMBDA(int i, double &part) { part += b(i); }, total);
  MPI_Send(a.data(), 8);
  pack(a);
  Values allocated("allocated", 8);
  MPI_Send(a.data(), 8);
  pack(a);
  WAIT_FOR_GPU();
  MPI_Send(a.data(), 8);
  pack(a);
  waitOnlyForGpu();
  MPI_Send(a.data(), 8);
}

void haloBesideInterior(Values u, Values next, int n) {
  Kokkos::parallel_for(Kokkos::RangePolicy<>(2, n - 2), KOKKOS_LAMBDA(int i) { next(i) = u(i - 1) + u(i + 1); });
  MPI_Recv(u.data(), 1);
  MPI_Send(u.data() + 1, 1);
}

void packedOnHost(Kokkos::View<double *, Kokkos::HostSpace> out) {
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 8), [=](int i) { out(i) = i; });
  MPI_Send(out.data(), 8);
}

void eitherBuffer(Values left, Values right, bool toLeft) {
  Values out;
  if (toLeft)
    out = left;
  else
    out = right;
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { out(i) = i; });
  // CHECK: :[[@LINE+1]]:3: warning: 'MPI_Send' reads 'out' while a queued kernel may still be writing it
  MPI_Send(out.data(), 8);
}

void otherBufferThanPacked(Values out, Values packed, bool isPacked) {
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { out(i) = i; });
  if (isPacked)
    out = packed;
  else
    Kokkos::fence();
  MPI_Send(out.data(), 8);
}
