// Code that is written for the CPU alone, beside its GPU variant.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Failure {
  explicit Failure(const char *);
};
bool isOnFile(int);

#ifdef KOKKOS_ENABLE_CUDA
#define REQUIRE(condition, Error) ((void)(condition))
#else
#define REQUIRE(condition, Error) if (!(condition)) throw Error(#condition)
#endif

void macroMakesTheCall(int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    REQUIRE(i >= 0, Failure);
    REQUIRE(isOnFile(i), Failure);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'isOnFile'{{.*}}[gpu-host-call]
  });
}

struct SerialPolicy {};
struct GhostPolicy {};

struct Histogram {
  Kokkos::View<int *> counts;

  KOKKOS_FUNCTION void add(int bin) const { ++counts(bin); }
  void fill(SerialPolicy) { add(0); }
  void clear(SerialPolicy) { counts(0) = 0; }
  void clear(GhostPolicy) { counts(0) = 0; }
  // CHECK: :[[@LINE-1]]:29: warning: code on the host reaches device memory through 'counts'{{.*}}[gpu-host-memory]
};
