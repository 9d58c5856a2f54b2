// Spaces in generic code, where only their spelling is known.
// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>

using HostField = Kokkos::View<double *, Kokkos::HostSpace>;

template <class T, class... Properties>
T firstOf(Kokkos::View<T *, Properties...> values) {
  return values(0);
}
double packHoldsHostSpace(HostField u) { return firstOf(u); }

template <class T, class... Properties>
T lastOf(Kokkos::View<T *, Properties...> values) {
  return values(values.extent(0) - 1);
  // CHECK: :[[@LINE-1]]:10: warning: code on the host reaches device memory through 'values'{{.*}}[gpu-host-memory]
}
double packHoldsNoSpace(Kokkos::View<double *> u) { return lastOf(u); }

void layoutIsNoSpace(int n) {
  Kokkos::View<double *, HostField::array_layout> u("u", n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = i; });
}

template <class View> struct Grid {
  double width;

  void onMirror(typename View::HostMirror u) {
    using Space = typename View::host_mirror_space::execution_space;
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 8), KOKKOS_LAMBDA(int i) { u(i) = width; });
  }

  void onView(View u) {
    using Space = typename View::execution_space;
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 8), KOKKOS_LAMBDA(int i) { u(i) = width; });
    // CHECK: :[[@LINE-1]]:90: warning: kernel reads member 'width' through 'this'{{.*}}[gpu-this-capture]
  }
};

template <class Space> struct Sweep {
  void relaxRow(int row) const;
  KOKKOS_FUNCTION void operator()(int row) const { relaxRow(row); }

  void launchedOnlyInHostPass(int n) {
#ifndef __CUDA_ARCH__
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, n), *this);
#endif
  }
};

struct Levels {
  Kokkos::DualView<double *> spacing;

  template <class View> void scale(View u) {
    const auto dx = [this] {
      if constexpr (std::is_same_v<typename View::execution_space, Kokkos::DefaultHostExecutionSpace>)
        return spacing.view_host();
      else
        return spacing.view_device();
    }();
    Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { u(i) *= dx(i); });
  }
};
void chosenByTheBuild(Levels &levels, Kokkos::View<double *> u) { levels.scale(u); }
