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
