// Each of these would stop compiling, or read other memory, with a const copy under a plain name.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <memory>

using Field = Kokkos::View<double *>;

struct Row {
  double cells[2];
  KOKKOS_FUNCTION double *begin() { return cells; }
  KOKKOS_FUNCTION double *end() { return cells + 2; }
  KOKKOS_FUNCTION double beside(int step) const { return this[step].cells[0]; }
};
struct Size { int nx, ny; };
struct Area { KOKKOS_FUNCTION Area(double, double) {} };
struct Packet { int count; double values[1]; };
class Mixin {
protected:
  ~Mixin() = default;
public:
  double scale;
  KOKKOS_FUNCTION double scaled(int i) const { return scale * i; }
};

struct Solver {
  Row m_row;
  Size m_size;
  double m_dt, m_table[2][2], m_lows[2];
  const Packet &m_packet;
  const Mixin &m_mixin;

  void uses(Field u) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { for (double each : m_row) u(i) += each; });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: no automatic fix: the kernel loops with non-const access over 'm_row'
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { for (double *row : m_table) u(i) += row[0]; });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { Area area(double(m_size.nx), double(m_size.ny)); });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: no automatic fix: the kernel would hold a declaration with a plain name for 'm_size.nx'
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { auto low = m_lows, out = &u(i); *out = low[i]; });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = m_row.beside(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = m_packet.values[i]; });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: no automatic fix: 'm_packet.values' may be longer than its type says
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = m_mixin.scaled(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
  }

  void deleterRunsBeforeTheLaunch(Field u) {
    std::shared_ptr<void> guard(nullptr, [this](void *) { m_dt = 0; });
    auto kernel = KOKKOS_LAMBDA(int i) { u(i) = m_dt; };
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    guard.reset();
    Kokkos::parallel_for(2, kernel);
  }
};

Size grid{2, 2};
auto [columns, rows] = grid;
double width() { return columns; }

struct Pooled {
  static void *operator new(std::size_t);
  static void operator delete(void *);
};
double pooled() { delete new Pooled; return 0; }

void markers(Field u) {
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = width(); });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-call]
  // CHECK: no automatic fix: 'width' uses a variable of the host
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = pooled(); });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-call]
  // CHECK: no automatic fix: 'pooled' has code that is not known to work on the device
}
