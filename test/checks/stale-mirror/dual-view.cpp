// RUN: %check-fix --fix-notes %s -- %kokkos-pch
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>

using Dual = Kokkos::DualView<int *>;
using Host = Kokkos::DefaultHostExecutionSpace;
using Device = Kokkos::DefaultExecutionSpace;

int sum(Kokkos::View<int *> of) {
  int total = 0;
  Kokkos::parallel_reduce(of.extent(0), KOKKOS_LAMBDA(int i, int &part) { part += of(i); }, total);
  return total;
}
void fill(Kokkos::View<int *> to) { Kokkos::parallel_for(to.extent(0), KOKKOS_LAMBDA(int i) { to(i) = i; }); }

int neverSynced(Dual a) {
  a.h_view(0) = 1;
  a.modify_host();
  // CHECK: :[[@LINE+1]]:10: warning: the device copy of 'a' is read while the host copy holds newer data [gpu-stale-mirror]
  return sum(a.d_view);
  // CHECK: note: bring it up to date: 'a.sync_device()'
  // FIXED: a.sync_device();
  // FIXED-NEXT: return sum(a.d_view);
}

int neverMarked(int n) {
  Dual b("b", n);
  for (int i = 0; i < n; ++i) b.view_host()(i) = i;
  b.sync<Device>();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the device copy of 'b' is read
  return sum(b.view<Device>());
  // CHECK: :[[@LINE-4]]:{{.*}} note: the host copy is written here, and is not marked as modified
  // CHECK: :[[@LINE-4]]:{{.*}} note: 'sync' copies nothing here
  // FIXED: b.modify_host();
  // FIXED-NEXT: for (int i = 0; i < n; ++i) b.view_host()(i) = i;
}

int wrongSideMarked(Dual c) {
  fill(c.view_device());
  c.modify<Host>();
  c.sync<Host>();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host copy of 'c' is read
  return c.h_view(0);
  // CHECK: note: no automatic fix: the other side is marked after this
  // LEFT: warning: the host copy of 'c' is read
}

struct Mesh { Dual sizes; };
struct Solver {
  Mesh *mesh;
  Dual levels;
  void setUp(int n) {
    Kokkos::realloc(levels, n);
    levels.h_view(0) = n;
    // CHECK: :[[@LINE+1]]:{{.*}} warning: the device copy of 'levels' is synced in vain
    levels.sync_device();
    // FIXED: levels.modify_host();
    // FIXED-NEXT: levels.h_view(0) = n;
  }
  int throughPointers() {
    auto &sizes = mesh->sizes;
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { sizes.d_view(i) = i; });
    sizes.modify_device();
    // CHECK: :[[@LINE+1]]:{{.*}} warning: the host copy of 'sizes' is read
    return mesh->sizes.h_view(1);
    // LEFT: warning: the host copy of 'sizes' is read
  }

  void exchange();
  int syncedByUnseenCode() {
    levels.h_view(0) = 1;
    levels.modify_host();
    exchange();
    return sum(levels.d_view);
  }
  int markedByUnseenCode() {
    exchange();
    levels.h_view(0) = 1;
    levels.sync_device();
    return sum(levels.d_view);
  }
};

int markedBeforeTheWrite(Dual d) {
  d.modify_host();
  d.h_view(0) = 1;
  d.sync_device();
  return sum(d.d_view) + d.h_view(0);
}

int copiedByHand(Dual d) {
  d.h_view(0) = 1;
  Kokkos::deep_copy(d.d_view, d.h_view);
  return sum(d.d_view);
}

int overwritten(Dual d) {
  d.h_view(0) = 1;
  d.modify_host();
  d.clear_sync_state();
  fill(d.d_view);
  return sum(d.d_view);
}

template <class Space> int sideNotKnown(Dual d) {
  d.h_view(0) = 1;
  d.modify_host();
  d.template sync<Space>();
  return sum(d.d_view);
}

int onHostInEveryBuild(Kokkos::DualView<int *, Kokkos::HostSpace> d) {
  d.h_view(0) = 1;
  return d.d_view(0);
}

enum Side { OnHost, OnDevice };
void changed(Dual &d, Side side) { side == OnHost ? d.modify_host() : d.modify_device(); }
int markedByAChoice(Dual d) {
  d.h_view(0) = 1;
  changed(d, OnHost);
  d.sync_device();
  return sum(d.d_view);
}

extern "C" int MPI_Irecv(void *buffer, int count), MPI_Wait();
void packsWhileTheGhostsArrive(Dual d, Kokkos::View<int *> packed, int owned) {
  Kokkos::deep_copy(d.h_view, d.d_view);
  MPI_Irecv(d.h_view.data() + owned, 4);
  Kokkos::parallel_for(owned, KOKKOS_LAMBDA(int i) { packed(i) = d.d_view(i); });
  MPI_Wait();
  Kokkos::deep_copy(d.d_view, d.h_view);
}

void upload(Dual d);
void uploadsTheGhostsElsewhere(Dual d, Kokkos::View<int *> packed, int owned) {
  Kokkos::deep_copy(d.h_view, d.d_view);
  MPI_Irecv(d.h_view.data() + owned, 4);
  Kokkos::parallel_for(owned, KOKKOS_LAMBDA(int i) { packed(i) = d.d_view(i); });
  MPI_Wait();
  upload(d);
}

struct Particle { double x; int id; };
int otherField(Kokkos::DualView<Particle *> all) {
  const auto moved = all.d_view;
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { Particle &one = moved(i); one.x += 1; });
  all.modify_device();
  return all.h_view(0).id;
}

void markedTwice(Dual both) {
  fill(both.d_view);
  both.modify_device();
  both.h_view(0) = 2;
  // CHECK: :[[@LINE+1]]:3: warning: the host copy of 'both' is marked as modified while the device copy holds newer data
  both.modify_host();
  // FIXED: both.sync_host();
  // FIXED-NEXT: both.h_view(0) = 2;
}

void overwrittenOnPurpose(Dual both) {
  both.modify_device();
  both.clear_sync_state();
  both.modify_host();
  both.sync_device();
  both.modify_device();
}

int filledAlike(int n) {
  Dual both("both", n);
  Kokkos::deep_copy(both.h_view, 1);
  Kokkos::deep_copy(both.d_view, 1);
  return both.h_view(0);
}
