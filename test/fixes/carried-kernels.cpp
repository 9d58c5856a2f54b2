// What holds a kernel, or is called by it, may change a member before a launch.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <vector>

using Field = Kokkos::View<double *>;

template <class Body> struct TwoStages {
  TwoStages(Body given, double &time) : body(given) {
    time += 0.5;
    Kokkos::parallel_for(2, body);
  }
  Body body;
};

struct Solver {
  double m_time, m_heat, m_norm;

  void inConstructor(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel may be launched later
    TwoStages stages(KOKKOS_LAMBDA(int i) { u(i) += m_time; }, m_time);
  }

  void emplaced(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel may be launched later
    auto kernel = KOKKOS_LAMBDA(int i) { u(i) += m_time; };
    std::vector<decltype(kernel)> queue;
    queue.emplace_back(kernel);
    m_time = 1;
    Kokkos::parallel_for(2, queue[0]);
  }

  void hostGivesItTheMember() {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_heat' may change here
    const auto add = KOKKOS_LAMBDA(int, double &sum) { sum += m_heat; };
    add(0, m_heat);
    double total = 0;
    Kokkos::parallel_reduce(2, add, total);
  }

  void sumInto(double &total) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_norm' may change here
    Kokkos::parallel_reduce(2, KOKKOS_LAMBDA(int, double &sum) { sum += m_norm; }, total);
  }
  void throughAlias() {
    auto &norm = m_norm;
    sumInto(norm);
  }

  void callsBack(Field u, void (*observe)()) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_time' may change here
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { observe(); u(i) = m_time; });
  }
};

#define REQUIRE(holds) if (!(holds)) throw 1
double checked(double x) {
#ifdef CHECKS
  REQUIRE(x >= 0);
#endif
  return x;
}
double floored(double x) {
#ifdef FLOORS
  if (x < 0) return lowest;
#endif
  return x;
}
void marked(Field u) {
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'checked' has code for another build
    u(i) = checked(i);
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'floored' has code for another build
    u(i) += floored(i);
  });
}
