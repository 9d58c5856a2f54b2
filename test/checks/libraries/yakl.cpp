// RUN: %check %s -- %frameworks
#include <YAKL.h>

#ifdef KOKKOS_LAMBDA
#define YAKL_LAMBDA KOKKOS_LAMBDA
using Far = yakl::Array<double *>;
using Near = yakl::Array<double *, Kokkos::HostSpace>;
using yakl::parallel_for;
#else
using Far = yakl::Array<double, 1, yakl::memDevice, yakl::styleC>;
using Near = yakl::Array<double, 1, yakl::memHost, yakl::styleC>;
using yakl::c::parallel_for;

template <int Memory> double first(const yakl::Array<double, 1, Memory> &either) { return either(0); }
double firstOnHost(const Near &near) { return first(near); }
#endif

double copies(int n) {
  Far far("far", n);
  Near near("near", n);
  const auto uploaded = near.createDeviceCopy();
  const auto downloaded = far.createHostCopy();
  parallel_for(n, YAKL_LAMBDA(int i) { far(i) = uploaded(i) + near(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} on the device reaches host memory through 'near' [gpu-host-memory]
  return near(0) + downloaded(0) + far(0);
  // CHECK: :[[@LINE-1]]:{{.*}} on the host reaches device memory through 'far' [gpu-host-memory]
}
