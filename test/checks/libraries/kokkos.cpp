// RUN: %check --prefixes=CHECK,OLD %s -- %kokkos-pch
// RUN: %check --tool --prefixes=CHECK,OLD %s -- %kokkos
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <Kokkos_Graph.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_UnorderedMap.hpp>
#if KOKKOS_VERSION >= 40000
#include <Kokkos_StdAlgorithms.hpp>
#endif
#include <vector>

using Field = Kokkos::View<double *>;
using Team = Kokkos::TeamPolicy<>::member_type;

struct Solver {
  double dt;

  void launchers(Field u, int n) {
    double sum = 0;
    Kokkos::parallel_for("for", n, KOKKOS_LAMBDA(int i) { u(i) = dt; });
    // CHECK: :[[@LINE-1]]:66: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int, double &part) { part += dt; }, sum);
    // CHECK: :[[@LINE-1]]:75: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    Kokkos::parallel_scan(n, KOKKOS_LAMBDA(int, double &part, bool) { part += dt; });
    // CHECK: :[[@LINE-1]]:79: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    const Kokkos::MDRangePolicy<Kokkos::Rank<2>> square({0, 0}, {n, n});
    Kokkos::parallel_for(square, KOKKOS_LAMBDA(int i, int j) { u(i) = i * dt; });
    // CHECK: :[[@LINE-1]]:75: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
  }

  void teams(Field u, int n) {
    Kokkos::parallel_for(Kokkos::TeamPolicy<>(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
      const int row = team.league_rank();
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n), [&](int i) { u(row * n + i) = row * dt; });
      // CHECK: :[[@LINE-1]]:98: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    });
  }

  void hostSpaces(int n) {
    using Host = Kokkos::DefaultHostExecutionSpace;
    Kokkos::parallel_for(Kokkos::RangePolicy<Host>(0, n), [&](int i) { dt += i; });
    Kokkos::parallel_for(Kokkos::RangePolicy<Host>(0, n).set_chunk_size(8), [&](int i) { dt += i; });
  }
};

struct HostFunctor {
  using execution_space = Kokkos::DefaultHostExecutionSpace;
  std::vector<double> *values;
  void operator()(int i) const { values->push_back(i); }
};
void functorNamesItsSpace(std::vector<double> values) { Kokkos::parallel_for(4, HostFunctor{&values}); }

void memory(int n) {
  const Field u("u", n);
  const auto mirror = Kokkos::create_mirror_view(u);
  mirror(0) = u.extent(0);
  Kokkos::deep_copy(u, mirror);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = mirror(i); });
  // CHECK: :[[@LINE-1]]:57: warning: code on the device reaches host memory through 'mirror' [gpu-host-memory]
  // CHECK: :[[@LINE-2]]:11: note: launched on the device by 'parallel_for' here
  // CHECK: :[[@LINE-6]]:31: note: 'create_mirror_view' gives host memory here
  const auto part = Kokkos::subview(u, std::make_pair(0, 1));
  part(0) = 1;
  // CHECK: :[[@LINE-1]]:3: warning: code on the host reaches device memory through 'part' [gpu-host-memory]
  auto *raw = static_cast<double *>(Kokkos::kokkos_malloc<>(sizeof(double)));
  *raw = 1;
  // CHECK: :[[@LINE-1]]:4: warning: code on the host reaches device memory through 'raw' [gpu-host-memory]
}

void dualView(Kokkos::DualView<double *> dual, int n) {
  const auto far = dual.view_device();
  const auto near = dual.view_host();
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { far(i) = near(i); });
  // CHECK: :[[@LINE-1]]:59: warning: code on the device reaches host memory through 'near' [gpu-host-memory]
#if KOKKOS_VERSION < 40700
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { dual.d_view(i) = 0; });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { dual.h_view(i) = 0; });
  // OLD: :[[@LINE-1]]:55: warning: code on the device reaches host memory through 'dual.h_view' [gpu-host-memory]
#endif
}

void deviceApi(Field u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    Kokkos::atomic_add(&u(0), 1.0);
    if (i < 0)
      Kokkos::abort("negative");
    Kokkos::fence();
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'Kokkos::fence'{{.*}}[gpu-host-call]
  });
}

struct Shape {
  KOKKOS_FUNCTION virtual double area() const { return 1; }
};
void builtInKernel(Field u) {
  auto *shape = static_cast<Shape *>(Kokkos::kokkos_malloc<>(sizeof(Shape)));
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { new (shape) Shape; });
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { u(0) = shape->area(); });
}
void builtOnHost(Field u) {
  const Shape *shape = new Shape;
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { u(0) = shape->area(); });
  // CHECK: :[[@LINE-1]]:62: warning: virtual call to 'area' on the device goes through an object built on the host{{.*}}[gpu-virtual-call]
}

int containers(Kokkos::UnorderedMap<int, int> far, Kokkos::UnorderedMap<int, int, Kokkos::HostSpace> near) {
  Kokkos::Random_XorShift64_Pool<> pool(1);
  Kokkos::Random_XorShift64_Pool<Kokkos::DefaultHostExecutionSpace> hostPool(1);
  Kokkos::Bitset<> bits(8);
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) {
    far.insert(i, bits.test(i));
    pool.free_state(pool.get_state());
    near.insert(i, i);
    // CHECK: :[[@LINE-1]]:5: warning: code on the device reaches host memory through 'near'
    hostPool.get_state();
    // CHECK: :[[@LINE-1]]:5: warning: code on the device reaches host memory through 'hostPool'
    far.size();
    // CHECK: :[[@LINE-1]]:{{.*}} device code calls '{{.*}}size'{{.*}}[gpu-host-call]
  });
  bits.set();
  bits.set(0);
  // CHECK: :[[@LINE-1]]:3: warning: code on the host reaches device memory through 'bits'
  hostPool.free_state(hostPool.get_state());
  pool.get_state();
  // CHECK: :[[@LINE-1]]:3: warning: code on the host reaches device memory through 'pool'
  return far.size() + bits.count() + near.exists(1) + far.exists(1);
  // CHECK: :[[@LINE-1]]:{{.*}} on the host reaches device memory through 'far'
}

void graphs(int *out) {
  int value = 1;
  const Kokkos::DefaultHostExecutionSpace host;
  Kokkos::Experimental::create_graph(host, [&](auto root) {
    auto first = root.then_parallel_for(1, [&](int i) { out[i] = value; });
    first.then_parallel_for(1, [&](int i) { out[i] += value; });
  });
  Kokkos::Experimental::create_graph(Kokkos::DefaultExecutionSpace(), [&](auto root) {
    root.then_parallel_for(1, [&](int i) { out[i] = value; });
    // CHECK: :[[@LINE-1]]:{{.*}}'out'{{.*}}[gpu-reference-capture]
  });
}

void inheritedSize() {
  Field level("level", 8);
  Kokkos::parallel_for(level.size(), KOKKOS_LAMBDA(int i) { level(i + 1) = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} outside 'level', whose extent is 8{{.*}}[gpu-index-range]
}

#if KOKKOS_VERSION >= 40000
double iterators(Field far) {
  const auto near = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), far);
  const auto first = Kokkos::Experimental::begin(far);
  return *Kokkos::Experimental::begin(near) + *(first + 1);
  // NEW: :[[@LINE-1]]:{{.*}} on the host reaches device memory
}
#endif
