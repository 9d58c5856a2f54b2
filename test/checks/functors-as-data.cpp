// A host algorithm calls the functor that it is given, not those among its data.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <variant>

struct Decay {
  Kokkos::View<double *> u;
  KOKKOS_FUNCTION void operator()(int i) const { u(i) *= 0.5; }
};

void launchChosen(std::variant<Decay> chosen) {
  std::visit([](Decay step) { Kokkos::parallel_for(1, step); }, chosen);
}

struct Growth {
  Kokkos::View<double *> u;
  KOKKOS_FUNCTION void operator()(int i) const { u(i) *= 2; }
  // CHECK: :[[@LINE-1]]:50: warning: code on the host reaches device memory through 'u' [gpu-host-memory]
};

void runOnHost(const int *first, const int *last, Growth step) { std::for_each(first, last, step); }
