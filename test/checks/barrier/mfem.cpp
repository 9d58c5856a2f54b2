// RUN: %check-fix --fix-notes %s -- %mfem-pch
#include "mfem.hpp"
#include "mfem/general/forall.hpp"
using namespace mfem;

void missing(int elements, int n, const real_t *in, Vector &result) {
  auto out = Reshape(result.Write(), n, n, elements);
  forall_2D(elements, n, n, [=] MFEM_HOST_DEVICE (int e) {
    MFEM_SHARED real_t buffer[2][64];
    DeviceMatrix tile(buffer[1], n, n);
    MFEM_FOREACH_THREAD(y, y, n) { MFEM_FOREACH_THREAD(x, x, n) { tile(x, y) = in[e]; } }
    // FIXED: {{^}}    MFEM_SYNC_THREAD;
    // FIXED-NEXT: {{^}}    MFEM_FOREACH_THREAD(y, y, n) {{{$}}
    MFEM_FOREACH_THREAD(y, y, n) {
      // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} reads 'tile(y, x)'{{.*}}[gpu-barrier]
      MFEM_FOREACH_THREAD(x, x, n) { out(x, y, e) = tile(y, x); }
    }
  });
  MFEM_FORALL_2D(e, elements, n, 1, 4, {
    const int layer = MFEM_THREAD_ID(z);
    MFEM_SHARED real_t basis[8];
    if (layer == 0) { MFEM_FOREACH_THREAD(x, x, n) { basis[x] = in[x]; } }
    // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}}threadIdx.z = 1{{.*}} reads 'basis[x]'
    MFEM_FOREACH_THREAD(x, x, n) { out(x, 0, e) = basis[x]; }
  });
}

void leftOut(int elements, int n, real_t *sums) {
  forall_3D(elements, n, n, n, [=] MFEM_HOST_DEVICE (int e) {
    MFEM_SHARED real_t part[8];
    // LEFT: warning: threads threadIdx.y
    // CHECK: :[[@LINE+1]]:{{.*}} warning: threads threadIdx.y = 0 and threadIdx.y = 1 both update 'part[x]'{{.*}}[gpu-data-race]
    MFEM_FOREACH_THREAD(x, x, n) { part[x] += 1; }
    if (MFEM_THREAD_ID(x) == 0) {
      // LEFT: warning: thread threadIdx.x
      // CHECK: :[[@LINE+1]]:7: warning: thread threadIdx.x = 0 reaches this barrier
      MFEM_SYNC_THREAD;
    }
  });
}

void correct(int elements, int n, const real_t *in, Vector &result) {
  auto out = Reshape(result.ReadWrite(), n, n, elements);
  forall_2D_batch(elements, n, n, 4, [=] MFEM_HOST_DEVICE (int e) {
    const int layer = MFEM_THREAD_ID(z);
    MFEM_SHARED real_t all[4][64], basis[8][8];
    real_t (*tile)[8] = (real_t (*)[8])(all + layer);
    real_t own[8];
    MFEM_FOREACH_THREAD(y, y, n) {
      MFEM_FOREACH_THREAD(x, x, n) {
        basis[y][x] = in[x];
        own[0] = tile[y][x] = basis[y][x] * e;
        tile[y][x] += own[0];
      }
    }
    MFEM_SYNC_THREAD;
    MFEM_FOREACH_THREAD(y, y, n) { MFEM_FOREACH_THREAD(x, x, n) { out(x, y, e) += tile[x][y]; } }
  });
}
