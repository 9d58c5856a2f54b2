// An alias for a space is judged by what a GPU build declares it to be.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

#define DECLARE_SPACE(name, space) using name = space;

#if defined(KOKKOS_ENABLE_CUDA)
// using Exec = Kokkos::CudaUVMSpace;
using Exec = Kokkos::Cuda;
using Derived = Exec::memory_space;
typedef Kokkos::CudaSpace Memory;
using Managed = Kokkos::CudaUVMSpace;
using Chosen = std::conditional_t<IsManaged, Managed, Kokkos::CudaSpace>;
#ifdef USE_MANAGED
using Configured = Kokkos::CudaUVMSpace;
#else
using Configured = Kokkos::CudaSpace;
#endif
DECLARE_SPACE(ByMacro, Kokkos::Cuda)
#elif defined(KOKKOS_ENABLE_OPENMP)
using Exec = Kokkos::OpenMP;
#else
using Exec = Kokkos::Serial;
using Memory = Kokkos::HostSpace;
using Managed = Kokkos::HostSpace;
using Chosen = Kokkos::HostSpace;
using Configured = Kokkos::HostSpace;
using CpuOnly = Kokkos::HostSpace;
DECLARE_SPACE(ByMacro, Kokkos::Serial)
#endif

template <class Space = Exec> struct Array {
  Kokkos::View<double *, Space> values;
  KOKKOS_FUNCTION double &operator()(int i) const { return values(i); }
};

void onTheDevice(Kokkos::View<double *, Exec> u, Kokkos::View<double *, Memory> v,
                 Kokkos::View<double *, ByMacro> w, Array<> a) {
  u(0) = 1;
  // CHECK: :[[@LINE-1]]:3: warning: code on the host reaches device memory through 'u'
  v(0) = 1;
  // CHECK: :[[@LINE-1]]:3: warning: code on the host reaches device memory through 'v'
  w(0) = 1;
  // CHECK: :[[@LINE-1]]:3: warning: code on the host reaches device memory through 'w'
  a(0) = 1;
  // CHECK: :[[@LINE-1]]:3: warning: code on the host reaches device memory through 'a'
  Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, 1), KOKKOS_LAMBDA(int i) { u(i) = v(i) + w(i); });
}

void mayBeShared(Kokkos::View<double *, Managed> u, Kokkos::View<double *, Chosen> v,
                 Kokkos::View<double *, Configured> w, Kokkos::View<double *, CpuOnly> x) {
  u(0) = v(0) + w(0) + x(0);
}

void onlyInCpuBuilds(Kokkos::View<double *, Exec> u) {
#ifndef KOKKOS_ENABLE_CUDA
  u(0) = 1;
#endif
}
