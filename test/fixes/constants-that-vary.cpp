// What is a constant in this build may be a variable in another, which no marked function and no capture may rely on.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>

#ifdef TUNABLE
double GAMMA = 1.4;
int SPECIES = 4;
#else
#define GAMMA 1.4
enum { SPECIES = 4 };
#endif
#ifndef TUNABLE
constexpr
#endif
double viscosity = 0.1;
constexpr double tiny = 1e-12;

double byMacro(double e) { return (GAMMA - 1) * e; }
double byEnumerator(double y) { return y / SPECIES; }
double byKeyword(double u) { return viscosity * u; }

double byAddress(double x) {
  const double *rho = &x;
#ifdef TUNABLE
  if (x < tiny) rho = &tiny;
#endif
  return 1 / *rho;
}

double byStatic(double x, int order) {
#ifdef TUNABLE
  const double width = order;
#else
  constexpr double width = 3;
#endif
  static const double scale = 1 / width;
  return scale * x;
}

double ratio = 1.4;
double byLocalOfOneBuild(double e) {
#ifndef TUNABLE
  const double ratio = 5. / 3;
#endif
  return ratio * e;
}

struct Gas {
#ifdef TUNABLE
  static inline double heat = 1.4;
#else
  double heat = 1.4;
#endif
};
double byStaticField(const Gas &gas) { return gas.heat; }

#ifdef TUNABLE
#define RATIO ratio
#else
#define RATIO 1.4
#endif
KOKKOS_INLINE_FUNCTION double scaled(double e, double by = RATIO) { return by * e; }
double byDefault(double e) { return scaled(e); }

constexpr double sound = 340;
namespace air {
#ifdef TUNABLE
double sound = 340;
#endif
double byNearerVariable(double u) { return u / sound; }
} // namespace air

double byAlias(double x, int order) {
  using Row = double[SPECIES];
  Row row = {x};
  return row[order];
}

struct Fixed { enum { Count = 3 }; };
struct Read { static inline int Count = 3; };
struct Network :
#ifdef TUNABLE
    Read
#else
    Fixed
#endif
{
  static double byBase(double y) { return y / Count; }
};

struct Law { static inline double power = 2; };
struct Setup { double power; Law law; };
double byMemberOfMember(const Setup &setup) {
#ifdef TUNABLE
  return setup.law.power;
#else
  return setup.power;
#endif
}

void step(const Gas &gas, const Setup &setup, Kokkos::View<double *> u, int order) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'byMacro'
    u(i) += byMacro(u(i));
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'byEnumerator'
    u(i) += byEnumerator(u(i));
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'byKeyword'
    u(i) += byKeyword(u(i));
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'byAddress'
    u(i) += byAddress(u(i));
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'byStatic'
    u(i) += byStatic(u(i), order);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'byLocalOfOneBuild'
    u(i) += byLocalOfOneBuild(u(i));
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'byStaticField'
    u(i) += byStaticField(gas);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'byDefault'
    u(i) += byDefault(u(i));
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'air::byNearerVariable'
    u(i) += air::byNearerVariable(u(i));
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'byAlias'
    u(i) += byAlias(u(i), order);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'Network::byBase'
    u(i) += Network::byBase(u(i));
    // CHECK: :[[@LINE+1]]:{{.*}} warning: device code calls 'byMemberOfMember'
    u(i) += byMemberOfMember(setup);
  });
}

void smooth(Kokkos::View<double *> u, int order) {
#ifdef TUNABLE
  const int points = order;
#else
  constexpr int points = 4;
#endif
  double weights[points];
  for (int k = 0; k < points; ++k) weights[k] = 1;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[gpu-reference-capture]
  Kokkos::parallel_for(4, [&](int i) { u(i) *= weights[i]; });
}
