// RUN: %check %s -- %frameworks %stand-in
#include <Kokkos_Core.hpp>
#include <umpire/ResourceManager.hpp>

#ifdef USE_CUDA
#define MEMORY "UM"
#else
#define MEMORY "HOST"
#endif

int allocators(umpire::ResourceManager &manager, const std::string &name) {
  umpire::Allocator device = manager.getAllocator("DEVICE");
  auto host = manager.getAllocator(umpire::resource::Host);
  int *far = (int *)device.allocate(4), *near = (int *)host.allocate(4);
  int *shared = (int *)manager.getAllocator("UM").allocate(4);
  int *named = (int *)manager.getAllocator(name).allocate(4);
  int *configured = (int *)manager.getAllocator(MEMORY).allocate(4);
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { *far = *shared + *named + *configured + *near; });
  // CHECK: :[[@LINE-1]]:{{.*}} on the device reaches host memory through 'near' [gpu-host-memory]
  return *near + *shared + *named + *configured + *far;
  // CHECK: :[[@LINE-1]]:{{.*}} on the host reaches device memory through 'far' [gpu-host-memory]
}
