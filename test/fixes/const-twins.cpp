// A kernel's copy is const, and the object before the kernel is not.
// RUN: %check-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <vector>

using Field = Kokkos::View<double *>;

struct Tracked {
  std::vector<int> tags;
  Field values;
  bool halo_is_valid;
  KOKKOS_INLINE_FUNCTION const Field &data() const { return values; }
  Field &data() { halo_is_valid = false; return values; }
};

void copy(Tracked &from, Field to) {
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { to(i) = from.data()(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: captured variable 'from'
  // FIXED: to(i) = from.data()(i);
  // LEFT: warning: captured variable 'from'
}

struct Plain {
  std::vector<int> tags;
  Field values;
  KOKKOS_INLINE_FUNCTION const Field &data() const { return values; }
  Field &data() { return values; }
};

void copy(Plain &source, Field to) {
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { to(i) = source.data()(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: captured variable 'source'
  // FIXED: const auto &source_data = source.data();
}

struct Gas { double gamma; };
KOKKOS_FUNCTION double ratio(const Gas &gas) { return gas.gamma; }
KOKKOS_FUNCTION double ratio(const Gas &&) { return 1; }

struct Flow {
  Gas gas;
  KOKKOS_FUNCTION Gas current() const { return gas; }
  void run(Field to) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { to(i) = ratio(current()); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel calls
    // FIXED: to(i) = ratio(current());
    // LEFT: warning: kernel calls
  }
};
