// In each, the value changes before the launch by a way that does not name it.
// RUN: %check-no-fix %s -- %stand-in -std=c++20
#include <Kokkos_Core.hpp>
#include <cerrno>
#include <complex>
#include <cstdlib>
#include <memory>
#include <valarray>
#include <vector>

using Field = Kokkos::View<double *>;

struct AbsMax {
  double &value;
  KOKKOS_FUNCTION AbsMax(double &result) : value(result) {}
  KOKKOS_FUNCTION double &reference() const { return value; }
};

struct ByReducer {
  double m_max;
  void run(Field u) {
    const auto scale = KOKKOS_LAMBDA(int i) { u(i) /= m_max; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'm_max'
    Kokkos::parallel_reduce(5, KOKKOS_LAMBDA(int i, double &most) { most = i; }, AbsMax(m_max));
    // CHECK: :[[@LINE-1]]:{{.*}} note: no automatic fix: 'm_max' may change here
    Kokkos::parallel_for(2, scale);
  }
};

struct ByContainer {
  std::vector<double> steps{1, 2}, next{5, 6};
  double &dt = steps[0];
  void run(Field u) {
    const auto fill = KOKKOS_LAMBDA(int i) { u(i) = dt; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'dt'
    steps = next;
    // CHECK: :[[@LINE-1]]:{{.*}} note: no automatic fix: 'dt' may change here
    Kokkos::parallel_for(2, fill);
  }
};

struct ByExecutor {
  double time = 0;
  template <class Executor> void run(Field u, Executor execute) {
    execute(KOKKOS_LAMBDA(int i) { u(i) += time; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: nvcc rejects a device lambda in 'run'
    // CHECK: :[[@LINE-2]]:{{.*}} warning: kernel reads member 'time'
  }
};

void subcycle(Field u) {
  ByExecutor solver;
  solver.run(u, [&](auto kernel) {
    for (int stage = 0; stage < 3; ++stage) {
      Kokkos::parallel_for(2, kernel);
      solver.time += 1;
      // CHECK: :[[@LINE-1]]:{{.*}} note: no automatic fix: 'time' may change here
    }
  });
}

struct Restore {
  double &target;
  ~Restore() { target = 4; }
};

struct ByAggregate {
  double m_gain;
  void run(Field u) {
    const auto fill = KOKKOS_LAMBDA(int i) { u(i) = m_gain; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'm_gain'
    { Restore guard(m_gain); }
    // CHECK: :[[@LINE-1]]:{{.*}} note: no automatic fix: 'm_gain' may change here
    Kokkos::parallel_for(2, fill);
  }
};

struct Options { double cfl; };
struct ByOuterStruct {
  Options options;
  void run(Field u, Options *same) {
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { same->cfl = 4; u(i) = options.cfl; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'options'
    // CHECK: :[[@LINE-2]]:{{.*}} note: no automatic fix: 'options.cfl' is written by a kernel
  }
};

void (ByOuterStruct::*action)(Field, Options *) = &ByOuterStruct::run;
void act(ByOuterStruct &solver, Field u) { (solver.*action)(u, &solver.options); }

int live;
void free(Field &) { --live; }
namespace Kokkos {
inline void retire() { --live; }
}

void byNamesakes(Field u, Field spare) {
  const auto first = KOKKOS_LAMBDA(int i) { u(i) = live; };
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'live'
  free(spare);
  // CHECK: :[[@LINE-1]]:{{.*}} note: no automatic fix: 'live' may change here
  Kokkos::parallel_for(2, first);
  const auto second = KOKKOS_LAMBDA(int i) { u(i) = live; };
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'live'
  Kokkos::retire();
  // CHECK: :[[@LINE-1]]:{{.*}} note: no automatic fix: 'live' may change here
  Kokkos::parallel_for(2, second);
}

void byLibrary(Field u) {
  int &code = errno;
  const auto fill = [&](int i) { u(i) = code; };
  // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel captures 'u' by reference
  // CHECK: note: no automatic fix: 'code' refers to a library's own state
  std::strtod("1e999", nullptr);
  Kokkos::parallel_for(2, fill);
}

struct Hook { virtual ~Hook() = default; };
void retire(std::unique_ptr<Hook>) {}

struct ByDerivedClass {
  double m_dt;
  void run(Field u, std::unique_ptr<Hook> hook) {
    const auto fill = KOKKOS_LAMBDA(int i) { u(i) = m_dt; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'm_dt'
    retire(std::move(hook));
    // CHECK: :[[@LINE-1]]:{{.*}} note: no automatic fix: 'm_dt' may change here
    Kokkos::parallel_for(2, fill);
  }
};

void byProxy(Field u, std::valarray<double> rates, const std::valarray<bool> &mask) {
  const double &rate = rates[0];
  const auto fill = [&](int i) { u(i) = rate; };
  // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel captures 'u' by reference
  rates[mask] = 0.0;
  // CHECK: :[[@LINE-1]]:{{.*}} note: no automatic fix: {{.*}} may change here
  Kokkos::parallel_for(2, fill);
}

struct Counted {
  KOKKOS_FUNCTION void operator()(int) const {}
  int team_shmem_size(int) const { return ++live; }
};

void byHook(Field u) {
  const auto fill = KOKKOS_LAMBDA(int i) { u(i) = live; };
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'live'
  Kokkos::parallel_for(1, Counted());
  // CHECK: :[[@LINE-1]]:{{.*}} note: no automatic fix: 'live' may change here
  Kokkos::parallel_for(2, fill);
}

struct Stages { int count; };
namespace Kokkos {
template <class Functor> void parallel_for(Stages stages, const Functor &body) {
  for (; stages.count > 0; --stages.count, ++live)
    parallel_for(2, body);
}
}

void byOverload(Field u) {
  Kokkos::parallel_for(Stages{3}, KOKKOS_LAMBDA(int i) { u(i) += live; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'live'
  // CHECK: note: no automatic fix
}

struct Block { int cells; double width; };

bool byLastOwner(Field u, std::shared_ptr<Block> block) {
  const std::weak_ptr<Block> watcher = block;
  const int cells = block->cells;
  const auto fill = KOKKOS_LAMBDA(int i) { u(i) = block->width; };
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'block'
  Kokkos::parallel_for(cells, fill);
  block.reset();
  return watcher.expired();
}

struct Particle {
  double mass;
  void weigh(Kokkos::View<Particle *> all, Field u) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { all(i).mass *= 2; u(i) = mass; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'mass'
    // CHECK: note: no automatic fix: 'mass' may change here
  }
};

struct Spectrum {
  double m_modes[2];
  void scale(Field u) {
    auto *mode = reinterpret_cast<std::complex<double> *>(m_modes);
    const auto fill = KOKKOS_LAMBDA(int i) { u(i) = m_modes[0]; };
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'m_modes'
    // CHECK: note: no automatic fix: 'm_modes' may change here
    *mode *= 3.0;
    Kokkos::parallel_for(1, fill);
  }
};
