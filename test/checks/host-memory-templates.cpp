// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

template <class Space> struct Search {
  static int last(Kokkos::View<int *, Space> offsets) {
    Kokkos::View<int *, Space> counts("counts", 4);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory through 'counts'
    return counts(3);
  }
};
template <class Space> struct OnHost {
  static int last() {
    Kokkos::View<int *, Space> counts("counts", 4);
    return counts(3);
  }
};
template <class Space> struct Tree {
  int query() { return Search<Space>::last({}) + OnHost<Kokkos::HostSpace>::last(); }
};
int spaceInQualifier(Tree<Kokkos::DefaultExecutionSpace::memory_space> &tree) { return tree.query(); }

void send(void *);
void addressOfElement(Kokkos::View<double **> rows) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory through 'rows'
  send(&rows(1, 0));
  send(rows.data() + 1);
}

template <class Number> void clear(Number *values) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: code on the device reaches host memory through 'values'
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { values[i] = 0; });
}
void oneWrongCaller(Kokkos::View<double *> u) {
  double local[4];
  clear(u.data());
  clear(local);
}
