// Fine points, each as nvcc 13 or HIP's headers have it.
// RUN: %check %s -- %stand-in
// RUN: %check --tool %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cmath>
#include <cstdlib>

using Field = Kokkos::View<double *>;
constexpr double weights[] = {0.25, 0.5, 0.25}, folded[] = {1, 2};
constexpr int sizes[] = {1, 2};

void tables(Field u) {
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) {
    const double first = 2 * folded[0];
    double work[sizes[1]] = {};
    u(i) = first + work[0];
    if constexpr (sizes[0] == 1)
      u(i) += 1;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the device uses 'weights', which is in host memory
    u(i) *= weights[1];
  });
}

void overloads(Field u) {
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) {
    u(i) = std::hypot(u(i), 1.0);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'std::hypot'
    u(i) = std::hypot(u(i), 1.0, 2.0);
  });
}

struct Reset {
  double *value;
  ~Reset() { *value = 0; }
};
void destroyedOnlyInKernel(Field u) {
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) {
    double own = u(i);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code {{.*}}[gpu-host-call]
    Reset reset{&own};
  });
}

#define __HIPCC__ 1
void forHip(Field u) {
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) {
    if (u(i) < folded[i % 2])
      abort();
  });
}
