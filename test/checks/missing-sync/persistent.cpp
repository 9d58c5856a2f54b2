// RUN: %check %s -- %kokkos-pch
// RUN: not %gpu-tidy --unjudged %s -- %kokkos | FileCheck %s --check-prefix=OPEN
#include <Kokkos_Core.hpp>

extern "C" {
int MPI_Send_init(const void *, int, int, int, int, int, int *);
int MPI_Recv_init(void *, int, int, int, int, int, int *);
int MPI_Start(int *), MPI_Startall(int, int *), MPI_Waitall(int, int *, void *);
}
using Values = Kokkos::View<double *>;

void pack(Values to) { Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { to(i) = i; }); }

void startedTooEarly(Values out, Values in) {
  int requests[2];
  MPI_Send_init(out.data(), 8, 0, 0, 0, 0, &requests[0]);
  MPI_Recv_init(in.data(), 8, 0, 0, 0, 0, &requests[1]);
  pack(out);
  // CHECK: :[[@LINE+1]]:3: warning: 'MPI_Startall' reads 'out' while a queued kernel may still be writing it [gpu-missing-sync]
  MPI_Startall(2, requests);
  MPI_Waitall(2, requests, nullptr);
}

void receivesFirst(Values out, Values in) {
  int requests[2];
  pack(out);
  MPI_Send_init(out.data(), 8, 0, 0, 0, 0, &requests[0]);
  MPI_Recv_init(in.data(), 8, 0, 0, 0, 0, &requests[1]);
  MPI_Start(&requests[1]);
  Kokkos::fence();
  MPI_Start(&requests[0]);
  MPI_Waitall(2, requests, nullptr);
}

void setUpElsewhere(Values out, int *request) {
  pack(out);
  // OPEN: :[[@LINE+1]]:3: remark: unjudged order of work: it is not seen which buffer this request transfers
  MPI_Start(request);
}

struct Halo {
  Values buffer;
  int request;
  void setUp() { MPI_Send_init(buffer.data(), 8, 0, 0, 0, 0, &request); }
  void start() { MPI_Start(&request); }
};
void startsAnother(Halo &left, Halo &right) {
  left.setUp();
  pack(left.buffer);
  right.start();
}
