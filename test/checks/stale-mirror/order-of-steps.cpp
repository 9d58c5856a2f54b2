// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <algorithm>
#include <iostream>

extern "C" int MPI_Irecv(void *, int, int, int, int, int, int *), MPI_Wait(int *);
using Values = Kokkos::View<double *>;

void addressIsPrinted(Values u, int n) {
  auto h = Kokkos::create_mirror_view(u);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = i; });
  std::cout << h.data();
  printf("%p", static_cast<const void *>(h.data()));
}

void zerosAreScaled(Values u, int n) {
  auto h = Kokkos::create_mirror_view(u);
  // CHECK: :[[@LINE+1]]:31: warning: mirror 'h' is read while view 'u' holds newer data
  for (int i = 0; i < n; ++i) h(i) *= 2;
  Kokkos::deep_copy(u, h);
}

void filledByAlgorithm(int n) {
  Values u("u", n);
  auto h = Kokkos::create_mirror_view(u);
  std::fill(h.data(), h.data() + n, 1.0);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: view 'u' is read while mirror 'h' holds newer data
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) *= 2; });
}

void clearedByAlgorithm(int n) {
  Values u("u", n);
  auto h = Kokkos::create_mirror_view(u);
  std::fill(h.data(), h.data() + n, 0.0);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) += 2; });
}

void uploadedTooEarly(Values u, int n, int request) {
  auto h = Kokkos::create_mirror_view(u);
  MPI_Irecv(h.data(), n, 0, 0, 0, 0, &request);
  Kokkos::deep_copy(u, h);
  // CHECK: :[[@LINE+2]]:3: warning: mirror 'h' is written but never copied to view 'u'
  // CHECK: note: mirror 'h' gets its data here, when the receive is complete
  MPI_Wait(&request);
}

void uploadedAgain(Values u, int n, int request) {
  auto h = Kokkos::create_mirror_view(u);
  MPI_Irecv(h.data(), 1, 0, 0, 0, 0, &request);
  Kokkos::deep_copy(u, h);
  MPI_Wait(&request);
  Kokkos::deep_copy(u, h);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) *= 2; });
}

void markedForFirstPass(int n) {
  Kokkos::DualView<double *> d("d", n);
  const auto u = d.d_view;
  d.modify_device();
  for (int step = 0; step < 9; ++step) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) += 1; });
    d.sync_host();
    // CHECK: :[[@LINE+1]]:18: warning: the host copy of 'd' is read while the device copy holds newer data
    std::cout << d.h_view(0);
  }
}

void syncedInLastPass(int n) {
  Kokkos::DualView<double *> d("d", n);
  const auto u = d.d_view;
  d.modify_device();
  for (int step = 0; step < 9; ++step) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) += 1; });
    if (step == 8) {
      d.sync_host();
      std::cout << d.h_view(0);
    }
  }
}

void syncedWhenConverged(int n) {
  Kokkos::DualView<double *> d("d", n);
  const auto u = d.d_view;
  d.modify_device();
  for (int step = 0;; ++step) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) += 1; });
    if (step < n) continue;
    d.sync_host();
    std::cout << d.h_view(0);
    break;
  }
}

void interiorWhileReceiving(Values u, int n, int sent, int received) {
  auto h = Kokkos::create_mirror_view(u);
  MPI_Irecv(h.data(), 1, 0, 0, 0, 0, &received);
  MPI_Wait(&sent);
  Kokkos::parallel_for(n - 2, KOKKOS_LAMBDA(int i) { u(i + 2) *= 2; });
  MPI_Wait(&received);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: view 'u' is read while mirror 'h' holds newer data
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) *= 2; });
}

void bothAreSet() {
  Kokkos::View<int> flag("flag");
  auto h = Kokkos::create_mirror_view(flag);
  h() = 1;
  Kokkos::deep_copy(flag, 1);
  while (h()) {
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { flag() = 0; });
    Kokkos::deep_copy(h, flag);
  }
}

double copiedByHand(int n) {
  Kokkos::DualView<double *> d("d", n);
  const auto u = d.d_view;
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = i; });
  d.sync_host();
  Kokkos::deep_copy(d.h_view, d.d_view);
  return d.h_view(0);
}
