// RUN: %check %s --checks=-*,gpu-*,-gpu-data-race -- %raja -DRAJA_ENABLE_CUDA
#include <RAJA/RAJA.hpp>

using Gpu = RAJA::cuda_exec<256>;
using Sheet = RAJA::View<double, RAJA::Layout<2>>;
namespace st = RAJA::statement;
using Nest = RAJA::KernelPolicy<st::CudaKernel<st::For<1, Gpu, st::For<0, Gpu, st::Lambda<0>>>>>;

void segments(double *memory, Sheet given, int rows, int columns) {
  Sheet s(memory, rows, columns);
  const RAJA::RangeSegment all(0, rows), inner(1, rows - 1);
  RAJA::forall<Gpu>(inner, [=] RAJA_DEVICE(int i) { s(i, 0) = s(i - 1, 0) + s(i + 1, 0); });
  RAJA::forall<Gpu>(all, [=] RAJA_DEVICE(int i) { s(i + 1, 0) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is rows at i = rows - 1, outside dimension 0 of 's', whose extent is rows;
  RAJA::forall<Gpu>(RAJA::TypedRangeSegment<int>(0, rows), [=] RAJA_DEVICE(int i) { s(i - 1, 0) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i - 1 is -1 at i = 0, outside dimension 0 of 's', whose extent is rows;
  RAJA::forall<RAJA::seq_exec>(all, [=](int i) { s(i + 1, 0) = 0; });
  // A layout that is not seen may have offsets, and a pointer may be into the middle.
  RAJA::forall<Gpu>(all, [=] RAJA_DEVICE(int i) { memory[i - 1] = given(i - 1, 0); });

  const auto cells = RAJA::make_tuple(inner, RAJA::RangeSegment(0, columns));
  RAJA::kernel<Nest>(cells, [=] RAJA_DEVICE(int i, int j) { s(i - 1, j) = 0; });
  RAJA::kernel<Nest>(cells, [=] RAJA_DEVICE(int i, int j) { s(i, j - 1) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index j - 1 is -1 at j = 0, outside dimension 1 of 's', whose extent is columns;

  RAJA::launch<RAJA::LaunchPolicy<RAJA::cuda_launch_t<false>>>(
      RAJA::LaunchParams(RAJA::Teams(1), RAJA::Threads(64)), [=] RAJA_DEVICE(RAJA::LaunchContext context) {
        RAJA::loop<RAJA::LoopPolicy<RAJA::cuda_global_thread_x>>(context, all, [&](int i) { s(i, columns) = 0; });
        // CHECK: :[[@LINE-1]]:{{.*}} warning: index columns is outside dimension 1 of 's', whose extent is columns;
      });
}
