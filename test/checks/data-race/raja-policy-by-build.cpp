// A loop policy that is sequential only in this build does not make each thread run the whole loop.
// RUN: %check %s -- -std=c++17 -isystem %S/../../Inputs
#include <RAJA/RAJA.hpp>

#ifdef RAJA_ENABLE_CUDA
using Launch = RAJA::LaunchPolicy<RAJA::cuda_launch_t<false>>;
using Replaced = RAJA::LoopPolicy<RAJA::cuda_thread_x_loop>;
#else
using Launch = RAJA::LaunchPolicy<RAJA::seq_launch_t>;
using Replaced = RAJA::LoopPolicy<RAJA::seq_exec>;
#endif
using Extended = RAJA::LoopPolicy<RAJA::seq_exec
#ifdef RAJA_ENABLE_CUDA
                                  , RAJA::cuda_thread_x_loop
#endif
                                  >;
using Always = RAJA::LoopPolicy<RAJA::seq_exec>;

void add(double *b) {
  const RAJA::LaunchParams shape(RAJA::Teams(1), RAJA::Threads(64));
  RAJA::launch<Launch>(shape, [=] RAJA_HOST_DEVICE(RAJA::LaunchContext c) {
    RAJA::loop<Replaced>(c, RAJA::RangeSegment(0, 64), [&](int t) { b[t] += 1; });
  });
  RAJA::launch<Launch>(shape, [=] RAJA_HOST_DEVICE(RAJA::LaunchContext c) {
    RAJA::loop<Extended>(c, RAJA::RangeSegment(0, 64), [&](int t) { b[t] += 1; });
  });
  RAJA::launch<Launch>(shape, [=] RAJA_HOST_DEVICE(RAJA::LaunchContext c) {
    RAJA::loop<Always>(c, RAJA::RangeSegment(0, 64), [&](int t) { b[t] += 1; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: threads {{.*}} both update 'b[t]'
  });
}
