// RUN: %check %s -- %raja -DRAJA_ENABLE_CUDA
// RUN: %check --tool %s -- %raja -DRAJA_ENABLE_CUDA
#include <RAJA/RAJA.hpp>

#ifdef PROJECT_USE_CUDA
using ProjectPolicy = RAJA::cuda_exec<256>;
#else
using ProjectPolicy = RAJA::seq_exec;
#endif

struct Solver {
  double dt;

  void policies(double *u, RAJA::RangeSegment cells) {
    RAJA::forall<RAJA::cuda_exec<256>>(cells, [=] RAJA_DEVICE(int i) { u[i] = dt; });
    // CHECK: :[[@LINE-1]]:79: warning: kernel reads member 'dt' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
    // CHECK: :[[@LINE-2]]:11: note: launched on the device by 'forall' here
    RAJA::forall<ProjectPolicy>(cells, [=] RAJA_HOST_DEVICE(int i) { u[i] = dt; });
    // CHECK: :[[@LINE-1]]:77: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    RAJA::forall<RAJA::seq_exec>(cells, [=] RAJA_HOST_DEVICE(int i) { u[i] = dt; });
    RAJA::forall<RAJA::omp_parallel_for_exec>(cells, [&](int i) { u[i] = dt; });
  }
};

void viewsAndReducers(double *given, RAJA::RangeSegment cells) {
  const RAJA::ReduceSum<RAJA::cuda_reduce, double> sum(0);
  const RAJA::View<double, RAJA::Layout<1>> unknown(given, 4), host(new double[4], 4);
  RAJA::forall<RAJA::cuda_exec<256>>(cells, [=] RAJA_DEVICE(int i) {
    sum += unknown(i);
    sum += host(i);
    // CHECK: :[[@LINE-1]]:12: warning: code on the device reaches host memory through 'host' [gpu-host-memory]
  });
}

void places(RAJA::ExecPlace given, double *u) {
  using Either = RAJA::LaunchPolicy<RAJA::seq_launch_t, RAJA::cuda_launch_t<false>>;
  const RAJA::LaunchParams shape{RAJA::Teams(1), RAJA::Threads(1)};
  const auto host = RAJA::ExecPlace::HOST;
  double local = 0, *near = &local;
  RAJA::launch<Either>(RAJA::ExecPlace::HOST, shape, [=] RAJA_HOST_DEVICE(RAJA::LaunchContext) { *u = *near; });
  RAJA::launch<Either>(host, shape, [=] RAJA_HOST_DEVICE(RAJA::LaunchContext) { *u = *near; });
  RAJA::launch<Either>(RAJA::ExecPlace::DEVICE, shape, [=] RAJA_HOST_DEVICE(RAJA::LaunchContext) { *u = *near; });
  // CHECK: :[[@LINE-1]]:{{.*}} on the device reaches host memory through 'near'
}

double resources(RAJA::resources::Cuda gpu, RAJA::resources::Host cpu, RAJA::RangeSegment cells) {
  double *far = gpu.allocate<double>(1), *near = cpu.allocate<double>(1), *total = cpu.allocate<double>(1);
  double *pinned = gpu.allocate<double>(1, RAJA::resources::MemoryAccess::Pinned);
  const auto span = RAJA::make_span(near, 1);
  const RAJA::ReduceSum<RAJA::cuda_reduce, double> sum(0);
  RAJA::forall<RAJA::cuda_exec<256>>(cells, [=] RAJA_DEVICE(int i) {
    RAJA::atomicAdd<RAJA::auto_atomic>(far, *pinned);
    RAJA::atomicAdd<RAJA::auto_atomic>(total, 1.0);
    // CHECK: :[[@LINE-1]]:{{.*}} on the device reaches host memory through 'total'
    sum += span[i];
    // CHECK: :[[@LINE-1]]:{{.*}} on the device reaches host memory through 'span'
    sum.get();
    // CHECK: :[[@LINE-1]]:{{.*}} device code calls '{{.*}}get'{{.*}}[gpu-host-call]
  });
  return *pinned + *near + *far;
  // CHECK: :[[@LINE-1]]:{{.*}} on the host reaches device memory through 'far'
}

using ConfiguredPolicy = RAJA::seq_exec;
using ConfiguredReduction = RAJA::seq_reduce;
using ConfiguredResource = RAJA::resources::Host;

double policiesThatGoTogether(ConfiguredResource resource, RAJA::RangeSegment cells) {
  RAJA::ReduceSum<RAJA::seq_reduce, double> serial(0);
  RAJA::ReduceSum<ConfiguredReduction, double> configured(0);
  const double *u = resource.allocate<double>(1);
  RAJA::forall<ConfiguredPolicy>(cells, [=] RAJA_HOST_DEVICE(int i) { configured += u[i]; });
  RAJA::forall<RAJA::cuda_exec<256>>(cells, [=] RAJA_DEVICE(int i) { serial += i; });
  // CHECK: :[[@LINE-1]]:{{.*}} on the device reaches host memory through 'serial'
  return serial.get() + configured.get();
}
