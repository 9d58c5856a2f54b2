// Pointers and look-ups that the host has just followed.
// RUN: %check-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

using Field = Kokkos::View<double *>;
struct Block { int n; double dx; };
struct Mesh {
  Block *block(int b) const { return blocks[b].get(); }
  Block *counted(int b) const { return ++lookUps, blocks[b].get(); }
  std::vector<std::unique_ptr<Block>> blocks;
  Block *sorted(int b) const { return blocks[order[b]].get(); }
  std::vector<int> order;
  std::shared_ptr<Block> finest;
  Block *first;
  mutable int lookUps;
};

struct Solver {
  Mesh *mesh;
  void before(Field u) {
    const int n = mesh->first->n;
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = mesh->first->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // FIXED: const auto dx = mesh->first->dx;
  }
  void shared(Field u) {
    Kokkos::parallel_for(mesh->finest->n, KOKKOS_LAMBDA(int i) { u(i) = mesh->finest->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // FIXED: const auto dx = mesh->finest->dx;
  }
  void lookedUp(Field u, int b) {
    Kokkos::parallel_for(mesh->block(b)->n, KOKKOS_LAMBDA(int i) { u(i) = mesh->block(b)->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // FIXED: const auto dx = mesh->block(b)->dx;
  }

  void replacedSince(Field u, int b) {
    const int n = mesh->block(b)->n;
    mesh->blocks[b].reset();
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = mesh->block(b)->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    // LEFT: warning:
  }
  void anotherBlock(Field u, int b) {
    const int n = mesh->block(b)->n;
    ++b;
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = mesh->block(b)->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    // LEFT: warning:
  }
  void withAnEffect(Field u, int b) {
    Kokkos::parallel_for(mesh->counted(b)->n, KOKKOS_LAMBDA(int i) { u(i) = mesh->counted(b)->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    // LEFT: warning:
  }
  void reordered(Field u, int b) {
    const int n = mesh->sorted(b)->n;
    mesh->order[b] = 1;
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = mesh->sorted(b)->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    // LEFT: warning:
  }
  void guardedInAnotherBuild(Field u, int n) {
#ifdef SPARSE
    if (mesh->first)
#endif
      n = mesh->first->n;
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = mesh->first->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    // LEFT: warning:
  }
#ifdef SPARSE
#define IF_ACTIVE if (mesh->first)
#else
#define IF_ACTIVE
#endif
  void guardedByAMacro(Field u, int n) {
    IF_ACTIVE n = mesh->first->n;
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = mesh->first->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    // LEFT: warning:
  }
  void inABlockOfAnotherBuild(Field u, int n) {
#ifdef SPARSE
    if (mesh->first) {
#endif
      n = 0;
      n = mesh->first->n;
#ifdef SPARSE
    }
#endif
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = mesh->first->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    // LEFT: warning:
  }
};

struct Referrer {
  std::string_view letters;
  std::reference_wrapper<double> rate;
  void text(Field u) {
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = letters[i]; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    // LEFT: warning:
  }
  void wrapped(Field u) {
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = rate.get(); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    // LEFT: warning:
  }
};
