// hypre reads its values in a stream of its own, which waits for the default stream alone.
// RUN: %check-fix --fix-notes %s -- %amrex-pch
#include <AMReX_MultiFab.H>
using namespace amrex;

extern "C" int HYPRE_StructVectorSetBoxValues(void *vector, int *low, int *high, double *values);

void filled(MultiFab &state, void *vector, int *low, int *high) {
  for (MFIter it(state); it.isValid(); ++it) {
    FArrayBox values(it.validbox(), 1, The_Async_Arena());
    const auto to = values.array();
    ParallelFor(it.validbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { to(i, j, k) = i; });
    // CHECK: :[[@LINE+1]]:5: warning: 'HYPRE_StructVectorSetBoxValues' reads 'values' while a queued kernel may still be writing it [gpu-missing-sync]
    HYPRE_StructVectorSetBoxValues(vector, low, high, values.dataPtr());
  }
}

void awaited(MultiFab &state, void *vector, int *low, int *high) {
  for (MFIter it(state); it.isValid(); ++it) {
    FArrayBox values(it.validbox(), 1, The_Async_Arena());
    const auto to = values.array();
    ParallelFor(it.validbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) { to(i, j, k) = i; });
    Gpu::streamSynchronize();
    HYPRE_StructVectorSetBoxValues(vector, low, high, values.dataPtr());
  }
}

// A pointer that two arms set, one that two loops set, and a test that is made again after the use.
void chosen(MultiFab &state, FArrayBox &spare, int part, void *vector, int *low, int *high) {
  Real *values;
  for (MFIter it(state); it.isValid(); ++it) {
    FArrayBox *fab;
    if (state.nGrow() == 0) {
      fab = &state[it];
    } else {
      fab = &spare;
      const auto to = fab->array();
      AMREX_PARALLEL_FOR_3D(it.validbox(), i, j, k, { to(i, j, k, part) = i; });
    }
    values = fab->dataPtr(part);
    // FIXED: values = fab->dataPtr(part);
    // FIXED: amrex::Gpu::streamSynchronize();
    // FIXED-NEXT: HYPRE_StructVectorSetBoxValues(vector, low, high, values);
    // CHECK: :[[@LINE+1]]:5: warning: 'HYPRE_StructVectorSetBoxValues' reads 'fab'
    HYPRE_StructVectorSetBoxValues(vector, low, high, values);
  }
  for (MFIter it(state); it.isValid(); ++it) {
    FArrayBox other(it.validbox(), 1, The_Async_Arena());
    values = other.dataPtr();
    if (state.nGrow() == 0)
      HYPRE_StructVectorSetBoxValues(vector, low, high, values);
  }
}

void otherComponent(const Box &box, FArrayBox &fab, int part, int other, void *vector, int *low, int *high) {
  const auto to = fab.array();
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { to(i, j, k, part) = i; });
  HYPRE_StructVectorSetBoxValues(vector, low, high, fab.dataPtr(other));
}

void excluded(const Box &box, FArrayBox &fab, int stage, void *vector, int *low, int *high) {
  const auto to = fab.array();
  if (stage == 0)
    ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { to(i, j, k) = i; });
  if (stage == 0)
    return;
  HYPRE_StructVectorSetBoxValues(vector, low, high, fab.dataPtr());
}

void laterComponent(const Box &box, FArrayBox &fab, void *vector, int *low, int *high) {
  const auto to = fab.array();
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { to(i, j, k) = i; });
  HYPRE_StructVectorSetBoxValues(vector, low, high, fab.dataPtr(1));
}

void firstComponent(const Box &box, FArrayBox &fab, void *vector, int *low, int *high) {
  const auto to = fab.array();
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { to(i, j, k, 1) = i; });
  HYPRE_StructVectorSetBoxValues(vector, low, high, fab.dataPtr());
}
