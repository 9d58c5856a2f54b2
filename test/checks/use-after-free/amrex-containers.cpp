// A container gives its old block back to an arena. In a GPU build, the code for CPUs hides nothing.
// RUN: %check %s -- %amrex-pch -DUSE_CUDA
#include <AMReX_GpuContainers.H>
#include <algorithm>

struct Buffer {
  double *m_data = nullptr;
  int m_size = 0;

  double *copied(int capacity) const {
    auto *block = static_cast<double *>(amrex::The_Managed_Arena()->alloc(capacity * sizeof(double)));
#ifdef USE_CUDA
    amrex::Gpu::copyAsync(amrex::Gpu::deviceToDevice, m_data, m_data + m_size, block);
#else
    std::copy(m_data, m_data + m_size, block);
#endif
    return block;
  }
  void grow(int capacity) {
    double *block = copied(capacity);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: 'm_data' is released while a queued copy may still be using it [gpu-use-after-free]
    amrex::The_Managed_Arena()->free(m_data);
    m_data = block;
  }
  void growAndWait(int capacity) {
    double *block = copied(capacity);
    amrex::Gpu::streamSynchronize();
    amrex::The_Managed_Arena()->free(m_data);
    m_data = block;
  }
};

// The next to get a block of the device's is in the same stream.
void moveOnDevice(double *from, int size, double *to) {
  amrex::Gpu::copyAsync(amrex::Gpu::deviceToDevice, from, from + size, to);
  amrex::The_Device_Arena()->free(from);
}

// The library's own code is followed through its helpers.
namespace amrex {
void giveBack(double *block) { The_Pinned_Arena()->free(block); }
void upload(double *staged, int size, double *to) {
  Gpu::copyAsync(Gpu::hostToDevice, staged, staged + size, to);
  // CHECK: :[[@LINE+1]]:3: warning: 'staged' is released while a queued copy
  giveBack(staged);
}
}

void eitherArena(int size, bool onDevice) {
  double *block;
  if (onDevice)
    block = static_cast<double *>(amrex::The_Arena()->alloc(8 * size));
  else
    block = static_cast<double *>(amrex::The_Pinned_Arena()->alloc(8 * size));
  amrex::ParallelFor(size, [=] AMREX_GPU_DEVICE(int i) { block[i] = 1; });
  if (onDevice) {
    amrex::The_Arena()->free(block);
  } else {
    amrex::Gpu::streamSynchronize();
    amrex::The_Pinned_Arena()->free(block);
  }
}
