// RUN: %check %s -- %frameworks
#include <axom/core/Array.hpp>
#include <axom/core/execution/for_all.hpp>

#ifdef AXOM_USE_CUDA
using Space = axom::CUDA_EXEC<256>;
#else
using Space = axom::SEQ_EXEC;
#endif
using axom::MemorySpace;

double arrays(int n) {
  axom::Array<double, 1, MemorySpace::Device> far(n);
  axom::Array<double, 1, MemorySpace::Host> near(n);
  axom::Array<double, 1, MemorySpace::Unified> shared(n);
  axom::Array<double> byAllocator(n);
  const auto f = far.view();
  const auto h = near.view();
  const auto s = shared.view();
  const auto a = byAllocator.view();
  axom::for_all<axom::SEQ_EXEC>(n, AXOM_LAMBDA(int i) { h[i] = s[i]; });
  axom::for_all<Space>(n, AXOM_LAMBDA(int i) { f[i] = s[i] + a[i] + h[i]; });
  // CHECK: :[[@LINE-1]]:{{.*}} on the device reaches host memory through 'h' [gpu-host-memory]
  axom::for_all<Space>(n, AXOM_LAMBDA(int i) { f[i] = shared[i]; });
  // CHECK: :[[@LINE-1]]:{{.*}} captured variable 'shared'{{.*}}[gpu-non-trivial-argument]
  return near[0] + shared[0] + byAllocator[0] + far[0];
  // CHECK: :[[@LINE-1]]:{{.*}} on the host reaches device memory through 'far' [gpu-host-memory]
}
