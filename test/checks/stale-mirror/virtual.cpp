// A virtual call is followed where the object's class is seen.
// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <memory>

struct Solver {
  virtual ~Solver() = default;
  virtual void step() = 0;
  virtual void fetch() = 0;
  virtual double last() = 0;
};

// Each use has a class of its own, since one write and read are reported once.
#define SOLVER(Name) \
  struct Name : Solver { \
    Name() : u("u", 8), shown(Kokkos::create_mirror_view(u)) {} \
    void step() override { const auto to = u; Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { to(i) = i; }); } \
    void fetch() override { Kokkos::deep_copy(shown, u); } \
    double last() override { return shown(7); } \
    Kokkos::View<double *> u; \
    Kokkos::View<double *>::HostMirror shown; \
  }
SOLVER(Made);
SOLVER(Raw);
SOLVER(Lent);
SOLVER(Right);

double throughSmartPointer() {
  std::unique_ptr<Solver> solver = std::make_unique<Made>();
  solver->step();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'shown' is read while view 'u' holds newer data
  return solver->last();
}

double throughNew() {
  Solver *solver = new Raw;
  solver->step();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'shown' is read while view 'u' holds newer data
  return solver->last();
}

double run(Solver &solver) { return solver.step(), solver.last(); }
double throughReference() {
  Lent solver;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'shown' is read while view 'u' holds newer data
  return run(solver);
}

double fetched() {
  Solver *solver = new Right;
  solver->step();
  solver->fetch();
  const double last = solver->last();
  delete solver;
  return last;
}

Solver *another();
double eitherClass(bool other) {
  Solver *solver = new Right;
  if (other)
    solver = another();
  solver->step();
  return solver->last();
}

struct Fetching : Right {
  double last() override { return fetch(), Right::last(); }
};
double overridden() {
  Fetching solver;
  Right &base = solver;
  base.step();
  return base.last();
}
