// Captures and functors. Arguments of kernel functions are in the .cu file.
// RUN: %check %s -- %stand-in
// RUN: %check --tool %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <vector>

using Field = Kokkos::View<double *>;

void container(Field u, const std::vector<double> &weights, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = weights[i]; });
  // CHECK: :[[@LINE-1]]:57: warning: captured variable 'weights' of type 'std::vector<double>' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
  // CHECK: :[[@LINE-2]]:11: note: launched on the device by 'parallel_for' here
  // CHECK: :[[@LINE-3]]:57: note: in place of 'std::vector<double>', copy the elements to device memory, and use a pointer or view of that
}

struct Settings {
  double step;
  std::vector<int> outputs;
};
void namedCaptureIsJudgedWhole(Field u, Settings settings, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = settings.step; });
  // CHECK: :[[@LINE-1]]:57: warning: captured variable 'settings' of type 'Settings' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
  // CHECK: :[[@LINE-2]]:11: note: launched on the device by 'parallel_for' here
  // CHECK: :[[@LINE-6]]:20: note: 'Settings' has field 'outputs' of type 'std::vector<int>'
  // CHECK: :[[@LINE-7]]:20: note: 'std::vector<int>' owns memory that only the host can manage
  // CHECK: :[[@LINE-5]]:57: note: if the kernel needs only other fields, copy those into locals
  // CHECK: :[[@LINE-9]]:20: note: in place of 'std::vector<int>', copy the elements to device memory, and use a pointer or view of that
}

struct Weigh {
  Field u;
  std::vector<double> weights;
  KOKKOS_FUNCTION void operator()(int i) const { u(i) = weights[i]; }
};
void functor(const Weigh &weigh, int n) {
  Kokkos::parallel_for(n, weigh);
  // CHECK: :[[@LINE-1]]:27: warning: functor of type 'Weigh' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
}

struct Solver {
  Field u;
  std::vector<double> history;

  void touchesTheContainer(int n) {
    Kokkos::parallel_for(n, KOKKOS_CLASS_LAMBDA(int i) { u(i) = history[i]; });
    // CHECK: :[[@LINE-1]]:29: warning: captured '*this' of type 'Solver' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
  }

  void neverTouchesIt(int n) {
    Kokkos::parallel_for(n, KOKKOS_CLASS_LAMBDA(int i) { u(i) = 0; });
  }

  KOKKOS_FUNCTION void operator()(int i) const { u(i) = 0; }
  void asFunctor(int n) { Kokkos::parallel_for(n, *this); }
};

void onHost(const std::vector<double> &weights, double *out, int n) {
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(0, n), [=](int i) { out[i] = weights[i]; });
}

struct Clock {
  long double time;
  double step;
};
using Real = long double;

void wideNumbers(Field u, long double time, Clock clock, Real real) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = time; });
  // CHECK: :[[@LINE-1]]:57: warning: captured variable 'time' of type 'long double' {{.*}} has another format under nvcc
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = clock.time; });
  // CHECK: :[[@LINE-1]]:57: warning: captured variable 'clock' {{.*}} has another format under nvcc
  // A GPU build may give the alias another type, and the host converts the rest.
  const double narrow = time;
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = real + narrow; });
}

void wideOnTheCpuOnly(Field u) {
#ifdef KOKKOS_ENABLE_CUDA
  double scale = 1;
#else
  long double scale = 1;
#endif
  const long double pi = 3.14159L;
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = scale * double(pi); });
}
