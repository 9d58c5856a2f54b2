// Where the proof fails, the usual edit needs --fix-notes.
// RUN: %check-no-fix %s -- %stand-in
// RUN: %check-fix --fix-notes %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <memory>
#include <string>

using Field = Kokkos::View<double *>;
struct Block { std::string name; int cells; double dx; Field rho; };
struct Mesh { std::string name; Block *block; std::unique_ptr<Block> spare; Block *at(int) const; };
struct Config {
  double floor = 2;
  static Config &instance() { static Config only; return only; }
  static Config &elsewhere();
  static Config &counted() { static Config only; ++only.floor; return only; }
};
double gravity;
Field profile;
namespace rule { constexpr double nodes[3] = {0, 0.5, 1}; }
void rebuild();

struct Solver {
  Mesh *m_mesh;

  void neverFollowed(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_mesh->block->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_mesh' may be null where the kernel does not follow it
    // CHECK: note: copy 'm_mesh->block->dx' into a local before the kernel
    // FIXED: const auto dx = m_mesh->block->dx;
  }

  void followedOnOnePath(Field u, Block *block, bool on) {
    Kokkos::parallel_for(on ? block->cells : 0, KOKKOS_LAMBDA(int i) { u(i) = block->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'block' may be null
    // FIXED: const auto dx = block->dx;
  }

  void mayChangeSince(Field u) {
    const int n = m_mesh->block->cells;
    rebuild();
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = m_mesh->block->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_mesh' may be null
    // FIXED: const auto dx = m_mesh->block->dx;
  }

  void onlyOneBuildFollows(Field u, Block *block) {
#ifndef QUIET
    const int n = block->cells;
#endif
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = block->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'block' may be null
    // FIXED: const auto dx = block->dx;
  }

  void accessorIsNotSeen(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = Config::elsewhere().floor; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'Config::elsewhere()' is not proved to do nothing but find an object
    // FIXED: const auto floor = Config::elsewhere().floor;
  }

  void rangeChangesGlobal(Field u) {
    Kokkos::parallel_for(gravity = 4, KOKKOS_LAMBDA(int i) { u(i) = gravity; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'gravity' may change here
    // FIXED: const auto local_gravity = gravity;
  }

  void localIsThePointee(Field u) {
    Config own;
    const Config *config = &own;
    Kokkos::parallel_for(own.floor = 4, KOKKOS_LAMBDA(int i) { u(i) = config->floor; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'config->floor' may change here
    // FIXED: const auto floor = config->floor;
  }

  void accessorHasEffects(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = Config::counted().floor; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // LEFT: warning:{{.*}}counted
  }

  void globalIsWritten() {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { gravity += i; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel writes to 'gravity'
    // LEFT: warning:{{.*}}gravity
  }
};
