// RUN: %check %s -- %stand-in
// RUN: %check --tool %s -- %stand-in
// RUN: %tidy --config='{CheckOptions: {gpu-host-memory.UnifiedMemory: system}}' %s -- %stand-in | count 0
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;

struct Base {
  double offset = 0;
};

struct Solver : Base {
  Field u;
  double dt = 1, scale = 2;
  int count = 0;
  static constexpr int order = 2;

  KOKKOS_FUNCTION double scaled(double x) const { return scale * x; }
  KOKKOS_FUNCTION double twice(double x) const { return 2 * x; }
  static KOKKOS_FUNCTION double half(double x) { return x / 2; }

  void oneWarningWithANotePerMember(int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
      u(i) += dt * scale + dt;
      // CHECK: :[[@LINE-1]]:7: warning: kernel reads member 'u' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
      // CHECK: :[[@LINE-3]]:13: note: launched on the device by 'parallel_for' here
      // CHECK: :[[@LINE-3]]:15: note: it also reads member 'dt' through 'this'
      // CHECK: :[[@LINE-4]]:20: note: it also reads member 'scale' through 'this'
    });
  }

  void spellings(Field out, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = this->dt; });
    // CHECK: :[[@LINE-1]]:67: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = (*this).dt; });
    // CHECK: :[[@LINE-1]]:69: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = Base::offset; });
    // CHECK: :[[@LINE-1]]:67: warning: kernel reads member 'offset' through 'this'{{.*}}[gpu-this-capture]
    Kokkos::parallel_for(n, [this, out] KOKKOS_FUNCTION(int i) { out(i) = dt; });
    // CHECK: :[[@LINE-1]]:75: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { count = i; });
    // CHECK: :[[@LINE-1]]:52: warning: kernel writes member 'count' through 'this'{{.*}}[gpu-this-capture]
  }

  void methods(Field out, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = scaled(i); });
    // CHECK: :[[@LINE-1]]:61: warning: kernel calls method 'scaled' through 'this'{{.*}}[gpu-this-capture]
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = twice(i); });
    // CHECK: :[[@LINE-1]]:61: warning: kernel calls method 'twice' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
    // CHECK: :[[@LINE-2]]:13: note: launched on the device by 'parallel_for' here
  }

  void inNestedLambda(Field out, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
      const auto inner = [&] { return dt; };
      // CHECK: :[[@LINE-1]]:39: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
      out(i) = inner();
    });
  }

  void inCapturedLambda(Field out, int n) {
    const auto helper = KOKKOS_LAMBDA(int i) { return dt * i; };
    // CHECK: :[[@LINE-1]]:55: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = helper(i); });
  }

  void keptInVariable(Field out, int n) {
    const auto body = KOKKOS_LAMBDA(int i) { out(i) = dt; };
    // CHECK: :[[@LINE-1]]:55: warning: kernel reads member 'dt' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
    // CHECK: :[[@LINE+1]]:13: note: launched on the device by 'parallel_for' here
    Kokkos::parallel_for(n, body);
  }

  void objectIsCopied(int n) {
    Kokkos::parallel_for(n, KOKKOS_CLASS_LAMBDA(int i) { u(i) = scaled(dt); });
  }

  void needsNoObject(Field out, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
      const decltype(dt) size = sizeof(scale);
      out(i) = half(order) + size;
    });
  }

  void localsHideMembers(int n) {
    const auto u = this->u;
    const auto &dt = this->dt;
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = dt; });
  }

  void memberOnlyInLaunchArguments(Field out) {
    Kokkos::parallel_for(count, KOKKOS_LAMBDA(int i) { out(i) = 0; });
  }

  void runsOnHost(int n) {
    Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(0, n), [=](int i) { count += i; });
  }

  void leftOutOfGpuBuilds(Field out, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
#ifndef KOKKOS_ENABLE_CUDA
      out(i) = dt;
#endif
    });
  }
};

// A functor is copied, so its 'this' is the device's.
struct Fill {
  Field u;
  double value;
  KOKKOS_FUNCTION void operator()(int i) const {
    const auto set = [&] { u(i) = value; };
    set();
  }
};
void fill(Field u, int n) { Kokkos::parallel_for(n, Fill{u, 1}); }

template <class T> struct NeverInstantiated {
  T gain;
  void run(Field out, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = gain; });
    // CHECK: :[[@LINE-1]]:61: warning: kernel reads member 'gain' through 'this'{{.*}}[gpu-this-capture]
  }
};

template <class T> struct InstantiatedTwice {
  T gain;
  void run(Field out, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { out(i) = gain; });
    // CHECK: :[[@LINE-1]]:61: warning: kernel reads member 'gain' through 'this'{{.*}}[gpu-this-capture]
  }
};
template struct InstantiatedTwice<int>;
template struct InstantiatedTwice<float>;

template <class View> struct OnItsMirror {
  double width;
  void fill(typename View::HostMirror u) {
    using Space = typename View::host_mirror_space::execution_space;
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 8), KOKKOS_LAMBDA(int i) { u(i) = width; });
  }
};
