// RUN: %check-fix --fix-notes %s -- %amrex-pch
#include <AMReX_MultiFab.H>
using namespace amrex;

void smooth(const Box &box, const Array4<Real> &to) {
  ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { to(i, j, k) = i; });
}

void temporary(MultiFab &state) {
  for (MFIter it(state); it.isValid(); ++it) {
    // CHECK: :[[@LINE+1]]:15: warning: 'flux' is released while a queued kernel may still be using it [gpu-use-after-free]
    FArrayBox flux(it.validbox(), 1);
    smooth(it.validbox(), flux.array());
    // CHECK: :[[@LINE+1]]:3: note: its life ends here
  }
  // FIXED: {{^}}    amrex::Gpu::streamSynchronize();
  // FIXED-NEXT: {{^}}  }
}

void resized(MultiFab &state) {
  FArrayBox slope;
  for (MFIter it(state); it.isValid(); ++it) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: 'slope' is released
    slope.resize(it.validbox(), 1);
    smooth(it.validbox(), slope.array());
  }
}

void upload(Gpu::DeviceVector<Real> &to) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'staged' is released while a queued copy
  Gpu::HostVector<Real> staged(to.size());
  staged[0] = 1;
  Gpu::copyAsync(Gpu::hostToDevice, staged.begin(), staged.end(), to.begin());
}

Real managed(int n) {
  Gpu::ManagedVector<Real> values(n);
  Real *to = values.data();
  ParallelFor(n, [=] AMREX_GPU_DEVICE(int i) { to[i] = i; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host reads 'values' while a queued kernel may still be writing it [gpu-missing-sync]
  const Real first = values[0];
  Gpu::streamSynchronize();
  return first;
}

void elixirDiesFirst(MultiFab &state, bool wanted) {
  FArrayBox extra;
  for (MFIter it(state); it.isValid(); ++it) {
    if (wanted) {
      extra.resize(it.validbox(), 1);
      Elixir keep = extra.elixir();
    }
    // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel uses the memory of 'extra', which has been released
    smooth(it.validbox(), extra.array());
    // LEFT: warning: this kernel uses the memory of 'extra'
  }
}

void protectedTemporaries(MultiFab &state) {
  FArrayBox kept, ordered(The_Async_Arena());
  for (MFIter it(state); it.isValid(); ++it) {
    const Box box = it.validbox();
    kept.resize(box, 1);
    Elixir keep = kept.elixir();
    ordered.resize(box, 1);
    FArrayBox local(box, 1, The_Async_Arena()), alias(state[it], make_alias, 0, 1);
    Gpu::AsyncVector<Real> list(4);
    Real *first = list.data();
    smooth(box, kept.array()), smooth(box, ordered.array()), smooth(box, local.array()), smooth(box, alias.array());
    ParallelFor(4, [=] AMREX_GPU_DEVICE(int i) { first[i] = i; });
  }
}

void waitedFor(MultiFab &state) {
  for (MFIter it(state); it.isValid(); ++it) {
    {
      FArrayBox flux(it.validbox(), 1);
      smooth(it.validbox(), flux.array());
    }
    Gpu::streamSynchronize();
  }
}

// The next to get the block is on the same stream.
void outsideAnyLoop(const Box &box) {
  FArrayBox flux(box, 1);
  smooth(box, flux.array());
}

void fromThePool(MultiFab &state) {
  for (MFIter it(state); it.isValid(); ++it) {
    auto *work = static_cast<Real *>(The_Arena()->alloc(64));
    ParallelFor(8, [=] AMREX_GPU_DEVICE(int i) { work[i] = i; });
    // CHECK: :[[@LINE+1]]:{{.*}} warning: 'work' is released while a queued kernel may still be using it
    The_Arena()->free(work);
  }
}

void overOtherMemory(MultiFab &state) {
  for (MFIter it(state); it.isValid(); ++it) {
    FArrayBox window(state.array(it));
    smooth(it.validbox(), window.array());
  }
}

void fabMethods(MultiFab &state) {
  for (MFIter it(state); it.isValid(); ++it) {
    // CHECK: :[[@LINE+1]]:15: warning: 'source' is released while a queued kernel may still be using it
    FArrayBox source(it.validbox(), 1);
    source.setVal<RunOn::Device>(1.0);
    state[it].plus<RunOn::Device>(source, it.validbox(), 0, 0, 1);
  }
}

void fabMethodsOnHost(MultiFab &state) {
  for (MFIter it(state); it.isValid(); ++it) {
    FArrayBox source(it.validbox(), 1);
    source.setVal<RunOn::Host>(1.0); // NOLINT(gpu-host-memory)
  }
}

void oneStream(MultiFab &state) {
  for (MFIter it(state, MFItInfo().UseDefaultStream()); it.isValid(); ++it) {
    FArrayBox flux(it.validbox(), 1);
    smooth(it.validbox(), flux.array());
  }
}

void outsideLaunchRegion(MultiFab &state) {
  Gpu::LaunchSafeGuard onHost(false);
  for (MFIter it(state); it.isValid(); ++it) {
    FArrayBox flux(it.validbox(), 1);
    smooth(it.validbox(), flux.array());
  }
}

void onlyOnCpu(MultiFab &state) {
#ifdef AMREX_USE_GPU
  if (Gpu::inLaunchRegion()) {
    state.setVal(1);
  } else
#endif
  {
    for (MFIter it(state); it.isValid(); ++it) {
      FArrayBox flux(it.validbox(), 1);
      smooth(it.validbox(), flux.array());
    }
  }
}

void allocatedOnlyOnCpu(MultiFab &state) {
  for (MFIter it(state); it.isValid(); ++it) {
#ifdef AMREX_USE_GPU
    const auto to = state.array(it);
#else
    FArrayBox flux(it.validbox(), 1);
    const auto to = flux.array();
#endif
    smooth(it.validbox(), to);
  }
}

Real reduced(MultiFab &state) {
  ReduceOps<ReduceOpSum> sum;
  ReduceData<Real> total(sum);
  for (MFIter it(state); it.isValid(); ++it) {
    // CHECK: :[[@LINE+1]]:15: warning: 'terms' is released while a queued kernel may still be using it
    FArrayBox terms(it.validbox(), 1);
    const auto term = terms.array();
    sum.eval(it.validbox(), total, [=] AMREX_GPU_DEVICE(int i, int j, int k) -> GpuTuple<Real> { return {term(i, j, k)}; });
  }
  return get<0>(total.value());
}

void aliasOwnsNothing(MultiFab &state) {
  for (MFIter it(state); it.isValid(); ++it) {
    FArrayBox density(state[it], make_alias, 0, 1);
    smooth(it.validbox(), density.array());
  }
}

void drawsWaitForTheirStream(MultiFab &state) {
  for (MFIter it(state); it.isValid(); ++it) {
    FArrayBox noise(it.validbox(), 1);
    const auto to = noise.array();
    ParallelForRNG(it.validbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k, const RandomEngine &) { to(i, j, k) = i; });
  }
}
