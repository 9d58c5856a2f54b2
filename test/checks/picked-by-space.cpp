// Generic code in which the space decides what is called. A CPU build has only
// one space, and so takes the host's variant for device data too.
// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <Kokkos_Vector.hpp>

using Device = Kokkos::DefaultExecutionSpace::memory_space;
using Field = Kokkos::View<double *, Device>;
template <class Data> constexpr bool onHost = std::is_same_v<typename Data::memory_space, Kokkos::HostSpace>;

template <class Data, std::enable_if_t<onHost<Data>, int> = 0> Data toHost(Data data) { return data; }
template <class Data, std::enable_if_t<!onHost<Data>, int> = 0> auto toHost(Data data) {
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), data);
}

template <class Data> std::enable_if_t<onHost<Data>> clear(Data data) { data(0) = 0; }
template <class Data> std::enable_if_t<!onHost<Data>> clear(Data data) { Kokkos::deep_copy(data, 0); }

template <class Data> void reset(Kokkos::HostSpace, Data data) { data(0) = 0; }
template <class Space, class Data> void reset(Space, Data data) { Kokkos::deep_copy(data, 0); }

template <class Space> struct Reader {
  static double first(Field data) { return toHost(data)(0); }
};
template <> struct Reader<Kokkos::HostSpace> {
  static double first(Field data) { return data(0); }
};

template <class Data> std::enable_if_t<Data::rank == 1, double> hasNoRival(Data data) { return data(0); }
// CHECK: :[[@LINE-1]]:96: warning: code on the host reaches device memory through 'data' [gpu-host-memory]

double variants(int n) {
  const Field u("u", n);
  clear(u);
  reset(Device(), u);
  return toHost(u)(0) + Reader<Device>::first(u) + hasNoRival(u);
}

template <class Execution, class Data> void count(Execution, Data data) {
  Kokkos::View<int *, typename Data::memory_space> follows("follows", 1);
  Kokkos::View<int *, Kokkos::HostSpace> stays("stays", 1);
  Kokkos::parallel_for(Kokkos::RangePolicy<Execution>(0, 1), KOKKOS_LAMBDA(int i) {
    follows(i) = data(i);
    stays(i) = 0;
    // CHECK: :[[@LINE-1]]:5: warning: code on the device reaches host memory through 'stays' [gpu-host-memory]
  });
}

template <class Owner> void countFor(Owner &owner) { count(owner.execution(), Kokkos::View<int *, Kokkos::HostSpace>("in", 1)); }
struct Plan {
  virtual decltype(std::make_pair(Kokkos::Serial(), 0).first) execution();
};
void policyIsUnreadable(Plan &plan) { countFor(plan); }

template <class Policy, class Body> void elsewhere(Policy, Body) {}
void keptThenHandedToHost() {
  Kokkos::View<int *, Kokkos::HostSpace> sums("sums", 1);
  auto add = KOKKOS_LAMBDA(int i) { sums(i) += i; };
  elsewhere(Kokkos::RangePolicy<Kokkos::Serial>(0, 1), add);
}

template <class Memory> struct Mesh {
  int cells;
};
template <class Memory> void upload(const Mesh<Memory> &mesh, Kokkos::View<int *, Kokkos::HostSpace> from) {
  const auto copy = Kokkos::create_mirror_view_and_copy(Memory(), from);
  Kokkos::parallel_for(mesh.cells, KOKKOS_LAMBDA(int i) { copy(i) += 1; });
  copy(0) = 0;
  // CHECK: :[[@LINE-1]]:3: warning: code on the host reaches device memory through 'copy' [gpu-host-memory]
}
void deducedFromAClass(Kokkos::View<int *, Kokkos::HostSpace> from) { upload(Mesh<Device>{1}, from); }

template <class Space> struct Arrays;
template <> struct Arrays<Kokkos::DefaultExecutionSpace> {
  using Counts = Kokkos::View<int *>;
};
#ifdef PROJECT_HAS_GPU
template <> struct Arrays<Kokkos::DefaultHostExecutionSpace> {
  using Counts = Kokkos::View<int *>::HostMirror;
};
#endif
using OnDevice = Arrays<Kokkos::DefaultExecutionSpace>;
using OnHost = Arrays<Kokkos::DefaultHostExecutionSpace>;

void typesPerSpace(OnHost::Counts here, OnDevice::Counts there) {
  here(0) = there(0);
  // CHECK: :[[@LINE-1]]:13: warning: code on the host reaches device memory through 'there' [gpu-host-memory]
}

template <class Layout> void layoutIsNoSpace() {
  Kokkos::View<int *, Layout, Kokkos::HostSpace> here("here", 1);
  Kokkos::View<int *, Layout> there("there", 1);
  here(0) = there(0);
  // CHECK: :[[@LINE-1]]:13: warning: code on the host reaches device memory through 'there' [gpu-host-memory]
}
void severalCallers() {
  layoutIsNoSpace<Kokkos::LayoutLeft>();
  layoutIsNoSpace<Kokkos::LayoutLeft>();
}

void onlyForCpus(Field u) { u(0) = 0; }
void forAllBuilds(Field u, int) { u(0) = 0; }
// CHECK: :[[@LINE-1]]:35: warning: code on the host reaches device memory through 'u' [gpu-host-memory]
void byBuild(Field u) {
#ifdef KOKKOS_ENABLE_CUDA
  forAllBuilds(u, 128);
#else
  forAllBuilds(u, 1);
  onlyForCpus(u);
#endif
}

void subscriptTakesTheHostSide(Kokkos::vector<int> counts) {
  counts[0] = 1;
  int *first = &counts[0];
  first[1] = 2;
}

template <class Memory> struct Table {
  template <class Own = Memory, std::enable_if_t<std::is_same_v<Own, Kokkos::HostSpace>, int> = 0>
  int offset() const { return 0; }
  template <class Own = Memory, std::enable_if_t<!std::is_same_v<Own, Kokkos::HostSpace>, int> = 0>
  KOKKOS_FUNCTION int offset() const { return 0; }
  template <bool IsHost = std::is_same_v<Memory, Kokkos::HostSpace>> std::enable_if_t<IsHost, int> rows() const { return 1; }
  template <bool IsHost = std::is_same_v<Memory, Kokkos::HostSpace>>
  KOKKOS_FUNCTION std::enable_if_t<!IsHost, int> rows() const { return 1; }
  int columns() const { return 1; }
};

void markedForItsSpace(Field u, Table<Device> table) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = table.offset() + table.rows() + table.columns(); });
  // CHECK: :[[@LINE-1]]:95: warning: device code calls 'Table::columns'{{.*}}[gpu-host-call]
}

// The caller picks the scratch memory's space along with the side, also for what a helper reads of it.
struct Cell { double value; };
KOKKOS_INLINE_FUNCTION const double &valueOf(const Cell &cell) { return cell.value; }
KOKKOS_INLINE_FUNCTION double twiceOf(const Cell &cell) { return 2 * valueOf(cell); }
template <class Data> void doubled(Data data) {
  Kokkos::View<Cell *, typename Data::memory_space> scratch("scratch", 4);
  Kokkos::parallel_for(Kokkos::RangePolicy<typename Data::memory_space::execution_space>(0, 4),
                       KOKKOS_LAMBDA(int i) { data(i) = twiceOf(scratch(i)); });
}
void doubledOnHost(Kokkos::View<double *, Kokkos::HostSpace> data) { doubled(data); }
