// Chains through host pointers, globals, singletons and methods.
// RUN: %check-fix %s -- %stand-in
// RUN: %check-fix --tool %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <memory>
#include <string>

using Field = Kokkos::View<double *>;
struct Quadrature { double abscissae[3] = {-1, 0, 1}; } quadrature;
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
  double m_dt;
  Solver(const Solver &) = delete;
  KOKKOS_FUNCTION double damping(int i) const { return i < 4 ? 0.5 : 1; }
  // FIXED: static double damping(int i) {

  void rangeFollowsChain(Field u) {
    Kokkos::parallel_for(m_mesh->block->cells, KOKKOS_LAMBDA(int i) { u(i) = m_mesh->block->dx; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // FIXED: const auto dx = m_mesh->block->dx;
    // FIXED-NEXT: { u(i) = dx; }
  }

  void earlierLineFollowsChain(Mesh *mesh) {
    const int n = mesh->spare->cells;
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { mesh->spare->rho(i) = 0; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // FIXED: const auto &rho = mesh->spare->rho;
    // FIXED-NEXT: { rho(i) = 0; }
  }

  void pointerHoldsAnAddress(Field u) {
    Config own;
    const Config *config = &own;
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = config->floor; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // FIXED: const auto floor = config->floor;
  }

  void threeChecksShareOneFix(Field u) {
    if (m_dt > 0)
      Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_dt
        * gravity
        * Config::instance().floor; });
    // CHECK-COUNT-3: warning:
    // FIXED: if (m_dt > 0) {
    // FIXED-NEXT: const auto dt = m_dt;
    // FIXED-NEXT: const auto local_gravity = gravity;
    // FIXED-NEXT: const auto floor = Config::instance().floor;
  }

  void referenceToGlobalIsNotCaptured(Field u) {
    Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) = rule::nodes[i]; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // FIXED: const auto *local_nodes_address = &rule::nodes;
    // FIXED-NEXT: const auto &local_nodes = *local_nodes_address;
    // FIXED-NEXT: { u(i) = local_nodes[i]; }
  }

  void throughConstantPointer(Field u) {
    const Quadrature *const chosen = &quadrature;
    Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) = chosen->abscissae[i]; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // FIXED: const auto *abscissae_address = &chosen->abscissae;
  }

  void memberlessMethod(Field u) {
    Kokkos::parallel_for(4, [u, this] KOKKOS_FUNCTION(int i) { u(i) = damping(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // FIXED: [u] KOKKOS_FUNCTION(int i) { u(i) = damping(i); }
  }
};

struct Gas {
  double m_gamma;
  KOKKOS_FUNCTION double pressure(double e) const { return (m_gamma - 1) * e; }

  void methodReadsMembers(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = this->pressure(i) + pressure(1); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // FIXED: const auto &self = *this;
    // FIXED-NEXT: { u(i) = self.pressure(i) + self.pressure(1); }
  }
};
