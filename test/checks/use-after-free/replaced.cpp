// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <memory>

using Values = Kokkos::View<double *>;

void resized(int n) {
  Values work("work", n);
  double *old = work.data();
  Kokkos::resize(work, 2 * n);
  double *current = work.data();
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { current[i] = work(i); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel uses the memory of 'work', which has been released
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { old[i] = i; });
}

struct Solver {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'u' outlives 'Kokkos::finalize'
  explicit Solver(int n) : u("u", n) {}
  Values u;
};
void behindAPointer() {
  const auto solver = std::make_unique<Solver>(8);
  Kokkos::finalize();
}

struct Probe {
  explicit Probe(int n) : u("u", n) {}
  Values u;
};
void emptiedInTime() {
  auto reset = std::make_unique<Probe>(8), moved = std::make_unique<Probe>(8);
  reset.reset();
  { const auto last = std::move(moved); }
  Kokkos::finalize();
}
