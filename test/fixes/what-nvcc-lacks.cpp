// Each of these fixes would turn a finding into an error of nvcc's, or into wrong numbers.
// RUN: %check-no-fix %s -- %stand-in
// RUN: %check-no-fix --tool %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <math.h>

using Field = Kokkos::View<double *>;

struct IdealGas {
  KOKKOS_FUNCTION double pressure(double energy) const { return 0.4 * energy; }
};
constexpr IdealGas gas{};
KOKKOS_FUNCTION double pressureOf(const IdealGas &eos, double energy) { return eos.pressure(energy); }

struct Material {
  double density;
};
constexpr Material steel{7850}, water{1000};

double byReference(double x) { return pressureOf(gas, x); }
double byChoice(double x) { return (x > 1 ? steel : water).density; }
double byOldName(double x) { return finite(x) ? x : 0; }

void helpers(Field u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    u(i) = byReference(i);
    // CHECK: :[[@LINE-1]]:12: warning: device code calls 'byReference'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'byReference' uses a variable of the host
    u(i) += byChoice(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'byChoice'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'byChoice' uses a variable of the host
    u(i) += byOldName(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'byOldName'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'finite' is a library's host function
  });
}

struct Layers {
  Material core, shell;
};
constexpr Layers rod{{1}, {2}};
const Material inflow{3};
struct Pi {
  KOKKOS_FUNCTION operator double() const { return 3.14; }
};
constexpr Pi pi{};
struct Gas {
  double gamma;
  ~Gas() {}
};

double byPart(double x) { Material m = x < 1 ? rod.core : rod.shell; return m.density; }
double byAssignment(double x) { Material m{x}; m = inflow; return m.density; }
double byConversion(double x) { return pi * x; }
double byStatic(double x) { static const Gas air{1.4}; return air.gamma * x; }

void constants(Field u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    u(i) = byPart(i);
    // CHECK: :[[@LINE-1]]:12: warning: device code calls 'byPart'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'byPart' uses a variable of the host
    u(i) += byAssignment(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'byAssignment'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'byAssignment' uses a variable of the host
    u(i) += byConversion(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'byConversion'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'byConversion' uses a variable of the host
    u(i) += byStatic(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'byStatic'{{.*}}[gpu-host-call]
    // CHECK: note: no automatic fix: 'byStatic' uses a feature that the device lacks
  });
}

struct Clock {
  long double m_time = 2;
  void stamp(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_time; });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'm_time'{{.*}}[gpu-this-capture]
    // CHECK: note: no automatic fix: 'm_time' holds a 'long double', whose copy nvcc would misread
  }
};
