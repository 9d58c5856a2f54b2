// Types and functions that only the CPU build names; a GPU build has its own.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <complex>
#include <cstring>
#include <string>
#include <vector>

#ifdef KOKKOS_ENABLE_CUDA
#include "for_gpu.h"
#else
using Amplitude = std::complex<double>;
template <class T> using Samples = std::vector<T>;
using std::strlen;
namespace text = std;
#endif

template <class T> KOKKOS_FUNCTION T squared(T x) { return x * x; }
double phaseOf(Amplitude);

void aliasOfAClass(Kokkos::View<double *> out) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) {
    Amplitude z(out(i), 1);
    z *= exp(z) * 2.0;
    out(i) = norm(squared(z));
    out(i) += phaseOf(z);
    // CHECK: :[[@LINE-1]]:15: warning: device code calls 'phaseOf'{{.*}}[gpu-host-call]
  });
}

void aliasTemplate(Kokkos::View<double *> out, Samples<double> samples) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { out(i) = samples.size(); });
}

void functionAndNamespace(Kokkos::View<double *> out) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { out(i) = strlen("a") + text::strcmp("a", "b"); });
}

void sameInEveryBuild(Kokkos::View<double *> out, std::complex<float> z, std::string name) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { out(i) = norm(z); });
  // CHECK: :[[@LINE-1]]:59: warning: device code calls 'std::norm'{{.*}}[gpu-host-call]
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { out(i) = name.size(); });
  // CHECK: :[[@LINE-1]]:59: warning: {{.*}}'name'{{.*}}[gpu-non-trivial-argument]
}
