// RUN: %check %s -- %raja -DRAJA_ENABLE_CUDA
#include <RAJA/RAJA.hpp>

#define RAJA_TEAM_SHARED
namespace RAJA {
using cuda_thread_x_loop = policy::cuda::cuda_indexer<int>;
using cuda_block_x_direct = policy::cuda::cuda_indexer<long>;
}
using Launch = RAJA::LaunchPolicy<RAJA::seq_launch_t, RAJA::cuda_launch_t<false>>;
using Blocks = RAJA::LoopPolicy<RAJA::seq_exec, RAJA::cuda_block_x_direct>;
using Threads = RAJA::LoopPolicy<RAJA::seq_exec, RAJA::cuda_thread_x_loop>;
using Serial = RAJA::LoopPolicy<RAJA::seq_exec>;
using RAJA::RangeSegment;

void kernels(int n, double *a, double *b, double *sum) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads i = 0 and i = 1 both update 'sum[0]'{{.*}}[gpu-data-race]
  RAJA::forall<RAJA::cuda_exec<256>>(RangeSegment(0, n), [=] RAJA_HOST_DEVICE(int i) { sum[0] += a[i]; });
  RAJA::forall<RAJA::seq_exec>(RangeSegment(0, n), [=](int i) { sum[0] += a[i]; });
  RAJA::launch<Launch>(RAJA::LaunchParams(RAJA::Teams(n), RAJA::Threads(64)), [=] RAJA_HOST_DEVICE(RAJA::LaunchContext ctx) {
    RAJA::loop<Blocks>(ctx, RangeSegment(0, n), [&](int e) {
      RAJA_TEAM_SHARED double s[64];
      RAJA::loop<Threads>(ctx, RangeSegment(0, 64), [&](int i) { s[i] = a[64 * e + i]; });
      // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} reads 's[63 - i]'{{.*}}[gpu-barrier]
      RAJA::loop<Threads>(ctx, RangeSegment(0, 64), [&](int i) { a[64 * e + i] = s[63 - i]; });
      ctx.teamSync();
      RAJA::loop<Threads>(ctx, RangeSegment(0, 64), [&](int i) { b[64 * e + i] += s[0]; });
      // CHECK: :[[@LINE+1]]:{{.*}} warning: threads threadIdx.x = 0 and threadIdx.x = 1 both update 'sum[64 * e + i]'
      RAJA::loop<Serial>(ctx, RangeSegment(0, 64), [&](int i) { sum[64 * e + i] += s[i]; });
    });
  });
}
