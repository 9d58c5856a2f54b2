// Right code that a GPU build reads otherwise than it first seems.
// RUN: %check %s -- %stand-in
// RUN: %check --tool %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <vector>

struct Block { int owners; };
struct Counted {
  KOKKOS_FUNCTION Counted(const Counted &other) { share(other); }
  KOKKOS_FUNCTION ~Counted() {
#ifndef __CUDA_ARCH__
    if (--block->owners == 0)
      delete block;
#endif
  }
  KOKKOS_FUNCTION void share(const Counted &other);
  Block *block;
  double *values;
};
void countsThroughItsPointer(Counted shared) {
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { shared.values[i] = 0; });
}

int defaultPool();
double *allocate(int n, int pool = defaultPool());
KOKKOS_INLINE_FUNCTION double *scratch(int n) {
#ifdef __CUDA_ARCH__
  return nullptr;
#else
  return allocate(n);
#endif
}

extern int tag, untagged;
#ifdef KOKKOS_ENABLE_CUDA
#define ALSO_ON_DEVICE(name) extern __device__ int name;
#else
#define ALSO_ON_DEVICE(name)
#endif
ALSO_ON_DEVICE(tag)

#define RANK 2
struct Box {
  KOKKOS_FUNCTION
#if RANK == 1
  bool contains(int i, int) const {
#else
  bool contains(int i, int j) const {
#endif
    return i > 0;
  }
#if RANK == 1
  KOKKOS_FUNCTION
#else
  int cells() const;
#endif
};

void kernel(Box box, int *out) {
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) {
    scratch(i);
    out[i] = tag + box.contains(i, 0);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the device uses 'untagged'
    out[i] += untagged;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'Box::cells'
    out[i] += box.cells();
  });
}

struct Injector {
  Injector(double density);
  KOKKOS_FUNCTION double density() const { return m_density; }
  double m_density;
#ifndef KOKKOS_ENABLE_CUDA
  std::vector<Injector *> m_ofEachThread;
#endif
};
void holdsContainerOnlyOnCpu(const Injector *copied, double *out) {
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { out[i] = copied->density(); });
}
