// RUN: %check %s -- %amrex-pch
// RUN: %check --tool %s -- %amrex
#include <AMReX_Geometry.H>
#include <AMReX_Gpu.H>
#include <AMReX_MultiFab.H>
#include <AMReX_ArrayOfStructs.H>
#include <AMReX_StructOfArrays.H>

using namespace amrex;

struct Level {
  Real dt;

  void launchers(const Box &box, const Array4<Real> &u) {
    ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { u(i, j, k) = dt; });
    // CHECK: :[[@LINE-1]]:79: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    AMREX_HOST_DEVICE_FOR_3D(box, i, j, k, { u(i, j, k) = dt; });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'dt' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
    // CHECK: :[[@LINE-2]]:5: note: launched on the device by 'AMREX_HOST_DEVICE_FOR_3D' here
    single_task([=] AMREX_GPU_DEVICE() { u(0, 0, 0) = dt; });
    // CHECK: :[[@LINE-1]]:55: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    LoopOnCpu(box, [&](int i, int j, int k) { u(i, j, k) = dt; });
  }
};

struct ManagedLevel : Gpu::Managed {
  Real dt;
  void advance(const Box &box, const Array4<Real> &u) {
    ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { u(i, j, k) = dt; });
  }
};
void managed(const Box &box, const Array4<Real> &u) { (new ManagedLevel)->advance(box, u); }

Real hostGamma = 1.4;
AMREX_GPU_MANAGED Real managedGamma = 1.4;

// The three vectors are one type in a CPU build.
void memory(const Geometry &geometry, int n) {
  Gpu::DeviceVector<Real> device(n);
  Gpu::HostVector<Real> pinned(n);
  Gpu::ManagedVector<Real> shared(n);
  Real *out = device.data();
  const Real *a = pinned.data(), *b = shared.data();
  const Real *hostSize = geometry.CellSize();
  const auto size = geometry.CellSizeArray();
  ParallelFor(n, [=] AMREX_GPU_DEVICE(int i) {
    out[i] = a[i] + b[i] + size[0] + managedGamma;
    out[i] += hostSize[0];
    // CHECK: :[[@LINE-1]]:15: warning: code on the device reaches host memory through 'hostSize' [gpu-host-memory]
    out[i] += hostGamma;
    // CHECK: :[[@LINE-1]]:15: warning: code on the device uses 'hostGamma', which is in host memory [gpu-host-memory]
  });
  Gpu::streamSynchronize();
  pinned[0] = shared[0];
  device[0] = 1;
  // CHECK: :[[@LINE-1]]:3: warning: code on the host reaches device memory through 'device' [gpu-host-memory]
}

void capturedOwner(const Gpu::DeviceVector<Real> &values, Real *out, int n) {
  ParallelFor(n, [=] AMREX_GPU_DEVICE(int i) { out[i] = values[i]; });
  // CHECK: :[[@LINE-1]]:57: warning: captured variable 'values' of type 'Gpu::DeviceVector<Real>' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
}

Real profile(int i) { return i; }
void calls(Real *out, int n) {
  ParallelFor(n, [=] AMREX_GPU_DEVICE(int i) {
    AMREX_ASSERT(i >= 0);
    Gpu::Atomic::Add(out + n, amrex::max(1.0, 2.0));
    out[i] = profile(i);
    // CHECK: :[[@LINE-1]]:14: warning: device code calls 'profile'{{.*}}[gpu-host-call]
  });
}

int smallBuffers() {
  Gpu::DeviceScalar<int> count(0);
  Gpu::Buffer<int> buffer({0});
  int *counted = count.dataPtr(), *buffered = buffer.data();
  const int *copied = buffer.copyToHost();
  int sum = count.dataValue() + *copied + *buffer.hostData();
  sum += *counted;
  // CHECK: :[[@LINE-1]]:{{.*}} on the host reaches device memory through 'counted'
  return sum + *buffered;
  // CHECK: :[[@LINE-1]]:{{.*}} on the host reaches device memory through 'buffered'
}

void wrappedHostMemory(const Box &box) {
  Real values[8];
  const Array4<Real> cells(values, {0, 0, 0}, {2, 2, 2}, 1);
  single_task([=] AMREX_GPU_DEVICE() { cells(0, 0, 0) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} on the device reaches host memory through 'cells'
}

void behindPointers(const BoxArray &cells, const DistributionMapping &ranks) {
  const auto bare = std::make_unique<MultiFab>(cells, ranks, 1, 0);
  const auto padded = std::make_shared<MultiFab>(cells, ranks, 1, 1);
  auto replaced = std::make_unique<MultiFab>(cells, ranks, 1, 0);
  replaced.reset(new MultiFab(cells, ranks, 1, 1));
  MultiFab faces(convert(cells, IntVect(1, 0, 0)), ranks, 1, 0);
  for (MFIter it(*padded); it.isValid(); ++it) {
    const auto b = bare->array(it), p = padded->array(it), r = replaced->array(it), f = faces.array(it);
    ParallelFor(it.validbox(), [=] AMREX_GPU_DEVICE(int i, int j, int k) {
      Real sum = p(i - 1, j, k) + r(i - 1, j, k) + f(i + 1, j, k);
      sum += b(i - 1, j, k);
      // CHECK: :[[@LINE-1]]:{{.*}} outside dimension 0 of 'b'{{.*}}[gpu-index-range]
      sum += f(i, j - 1, k);
      // CHECK: :[[@LINE-1]]:{{.*}} outside dimension 1 of 'f'{{.*}}[gpu-index-range]
    });
  }
}

template <template <class> class Allocator> using Columns = StructOfArrays<2, 0, Allocator>;
ParticleReal particleColumns(Columns<DefaultAllocator> &far, Columns<PinnedArenaAllocator> &pinned, Columns<std::allocator> &near) {
  const ParticleReal sum = pinned.GetRealData(0)[0] + near.GetRealData(0)[0];
  return sum + far.GetRealData(0)[0];
  // CHECK: :[[@LINE-1]]:{{.*}} on the host reaches device memory through 'far.GetRealData(0)'
}

ParticleReal particleStructs(ArrayOfStructs<Particle<1, 0>> &far, ArrayOfStructs<Particle<1, 0>, PinnedArenaAllocator> &pinned) {
  return pinned[0].pos(0) + far[0].pos(0);
  // CHECK: :[[@LINE-1]]:{{.*}} on the host reaches device memory through 'far[0]'
}

#if __cplusplus >= 202002L
void newLaunchers(Real *out, int n) {
  Real factor = 2;
  ParallelForSIMD<1>(n, [&](auto i) { out[i.index] *= factor; });
  ParallelForOMP(n, [=] AMREX_GPU_DEVICE(int i) { out[i] = hostGamma; });
  // NEW: :[[@LINE-1]]:{{.*}} on the device uses 'hostGamma'
  ParallelForSIMD<Real>(n, [=] AMREX_GPU_DEVICE(int i) { out[i] = hostGamma; });
  // NEW: :[[@LINE-1]]:{{.*}} on the device uses 'hostGamma'
}
#endif
