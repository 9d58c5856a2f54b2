// The host may run marked code too, and a library may write to what it kept.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <cstring>

using Field = Kokkos::View<double *>;

template <class Residual> KOKKOS_FUNCTION void newton(Residual residual, double &x) {
  for (int step = 0; step < 3; ++step)
    x -= residual(0) / 4;
}

extern double gammaByLabel __asm__("__eos_MOD_gamma");
double eosGamma __asm__("__eos_MOD_gamma");

struct Solver {
  double m_heat, m_scale;
  char m_sides[8];
  double m_first[200], m_second[200];

  void inMarkedFunction(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_heat' may change here
    const auto residual = KOKKOS_LAMBDA(int i) { return m_heat * i - 4; };
    Kokkos::parallel_for(2, residual);
    newton(residual, m_heat);
  }

  void returnedByMarkedLambda(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel may be launched later
    const auto kernel = KOKKOS_LAMBDA(int i) { return m_heat * i; };
    Kokkos::parallel_for(2, kernel);
    const auto pick = KOKKOS_LAMBDA() { return kernel; };
    const auto kept = pick();
    m_heat = 3;
    kept(0);
  }

  void sumInto(double &total) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_scale' may change here
    Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int, double &sum) { sum += m_scale; }, total);
  }
#ifdef RESCALE
  void rescale() { sumInto(m_scale); }
#endif

  void textThatALibraryKept(Field u) {
    std::strtok(m_sides, ",");
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_sides' may change here
    const auto kernel = KOKKOS_LAMBDA(int i) { u(i) = m_sides[3]; };
    std::strtok(nullptr, ",");
    Kokkos::parallel_for(2, kernel);
  }

  void largeTogether(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the copies together are too large
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = m_first[i] + m_second[i]; });
  }
};

void oneSymbol(Field u) {
  // CHECK: :[[@LINE+2]]:{{.*}} warning:
  // CHECK: note: no automatic fix: 'gammaByLabel' may change here
  const auto kernel = KOKKOS_LAMBDA(int i) { u(i) = gammaByLabel; };
  eosGamma = 5;
  Kokkos::parallel_for(2, kernel);
}

int trailingZeros(long bits) { return __builtin_ctzll(bits); }
void builtIn(Field u) {
  // CHECK: :[[@LINE+2]]:{{.*}} warning:
  // CHECK: note: no automatic fix: 'trailingZeros' makes a call that may not work on the device
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = trailingZeros(i); });
}
