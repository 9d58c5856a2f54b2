// No local can stand for these where the kernel names them.
// RUN: %check-no-fix %s -- %stand-in -std=c++20
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;

struct Stages {
  double m_dt = 1;
  template <int... Stage> void run(Field u) {
    (Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) += m_dt * Stage; }), ...);
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: note: no automatic fix: the launch is repeated over a parameter pack
  }
};
template void Stages::run<1, 2>(Field);

struct Drag { double rate = 1; };
struct Heat { double rate = 2; };
template <class... Term> struct Sum : Term... {
  void run(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = (Term::rate + ...); });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: note: no automatic fix: 'Term::rate' may stand for a parameter pack
  }
};
template struct Sum<Drag, Heat>;

double gravity = 9.81;
static union { double cutoff = 2; long bits; };
template <class T> struct Limits { static inline double least = 0; };
constexpr int offsets[3] = {1, 2, 3};

void globals(Field u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = [](double g = gravity) { return g; }(); });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
  // CHECK: note: no automatic fix: no local may stand for 'gravity' here
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = cutoff; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
  // CHECK: note: no automatic fix: {{.*}} lies in an anonymous union
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = [=]<class T>(T) { return Limits<T>::least; }(1.0); });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
  // CHECK: note: no automatic fix: 'T' is not declared before the kernel
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { const auto &row = offsets; u(i) = row[i % 3]; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
  // CHECK: note: no automatic fix: no local may stand for 'offsets' here
}

void helpers(Field u) {
  constexpr auto square = [](double x) { return x * x; };
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-lambda-restriction]
  // CHECK: note: no automatic fix: with a marker, nvcc would allow the lambda only plain calls
  auto scaled = [](double x, double by = 2) { return by * x; };
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-lambda-restriction]
  // CHECK: note: no automatic fix: with a marker, nvcc would allow the lambda only plain calls
  auto pairs = [](int n) { return n * (n + 1) / 2; };
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-lambda-restriction]
  // CHECK: note: no automatic fix: with a marker, nvcc would allow the lambda only plain calls
  double table[pairs(3)];
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = square(i) + scaled(i) + pairs(i); });
}

struct stats { double mean; };
int stats(int);
struct Cell {
  double mass;
  Cell &operator=(Cell &) = default;
};
struct Base { virtual double damping(double); };
struct Model : Base {
  struct stats m_stats[2];
  Cell m_cells[2];
  KOKKOS_FUNCTION double damping(double v) const { return v / 2; }
  void run(Field u) const {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = m_stats[i].mean; });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: note: no automatic fix: 'm_stats' has {{.*}} which nvcc cannot capture
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = m_cells[i].mass; });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: note: no automatic fix: 'm_cells' cannot be copied without effects
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = damping(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: note: no automatic fix:
  }
};

#pragma pack(push, 1)
struct Header { char version; double origin[3]; };
#pragma pack(pop)
struct Restart {
  Header m_header;
  void run(Field u) {
    Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) = m_header.origin[i]; });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: note: no automatic fix: 'm_header.origin' is packed
  }
};
