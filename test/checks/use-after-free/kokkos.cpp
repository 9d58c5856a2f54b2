// RUN: %check-fix --fix-notes %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <memory>

using Values = Kokkos::View<double *>;
using Window = Kokkos::View<double *, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

double *scratch(int n) {
  Values gone("gone", n);
  return gone.data();
}
void throughPointer(int n) {
  double *p = scratch(n);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel uses the memory of 'gone', which has been released [gpu-use-after-free]
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { p[i] = i; });
  // LEFT: warning: this kernel uses the memory of 'gone'
}

void throughWindow(int n) {
  Window window;
  {
    Values owner("owner", n);
    window = owner;
    // CHECK: :[[@LINE+4]]:{{.*}} warning: this kernel uses the memory of 'owner'
    // CHECK: :[[@LINE+1]]:3: note: its owner's life ends here
  }
  // LEFT: warning: this kernel uses the memory of 'owner'
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { window(i) = i; });
}

void keptByAnother(int n, Values &outside) {
  Values kept;
  double *p, *q;
  {
    Values first("first", n), second("second", n);
    kept = first, outside = second;
    p = first.data(), q = second.data();
    Values mayDieUnderItsKernel("freeing waits", n);
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { mayDieUnderItsKernel(i) = i; });
  }
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { p[i] = q[i]; });
}

void outlivesFinalize() {
  // CHECK: :[[@LINE+1]]:10: warning: 'late' outlives 'Kokkos::finalize', and its memory is released when the library is gone
  Values late("late", 8);
  Values empty, emptied("emptied", 8);
  Window window = emptied;
  { Values inner("inner", 8); }
  emptied = Values();
  Kokkos::finalize();
  // FIXED: late = decltype(late)();
  // FIXED-NEXT: Kokkos::finalize();
}

struct Table { Values values{"values", 8}; };
// CHECK: :[[@LINE+2]]:{{.*}} warning: static 'table' outlives 'Kokkos::finalize'
// LEFT: warning: static 'table'
static std::shared_ptr<Table> table, released;
static Values cleared;
Values external;
double load() {
  table = std::make_shared<Table>(), released = std::make_shared<Table>();
  cleared = Values("cleared", 8), external = Values("external", 8);
  // CHECK: :[[@LINE+2]]:{{.*}} warning: static 'cache' outlives
  // LEFT: warning: static 'cache'
  static Values cache("cache", 8);
  return cache.size() + table->values.size();
}
void unload() { released.reset(), cleared = Values(); }
