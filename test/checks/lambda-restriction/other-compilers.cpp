// The rules are nvcc's alone.
// RUN: %check %s --prefixes=NVCC -- %stand-in
// RUN: %check %s --option=gpu-lambda-restriction.Nvcc=false -- %stand-in
// RUN: %check %s -- %stand-in -DKOKKOS_ENABLE_SYCL
// RUN: %check %s -- %stand-in -x hip --cuda-host-only -nogpulib -nogpuinc
#include <Kokkos_Core.hpp>

struct Field {
  Field(Kokkos::View<int *> v) {
    // NVCC: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a device lambda in the constructor of 'Field'
    Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { v(i) = 1; });
  }
};
