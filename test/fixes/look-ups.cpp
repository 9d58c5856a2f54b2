// Pointers and look-ups that the host has just followed.
// RUN: %check-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <memory>
#include <vector>

using Field = Kokkos::View<double *>;
struct Block { int n; double dx; };
struct Mesh {
  Block *block(int b) const { return blocks[b].get(); }
  Block *counted(int b) const { return ++lookUps, blocks[b].get(); }
  std::vector<std::unique_ptr<Block>> blocks;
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
};
