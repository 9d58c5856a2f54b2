// RUN: %check-fix --fix-notes %s -- %mfem-pch
#include <mfem.hpp>
#include <mfem/general/forall.hpp>

using namespace mfem;

void number(double *to, int n) { forall(n, [=] MFEM_HOST_DEVICE(int i) { to[i] = i; }); }

double constructed(int n) {
  Vector base(2 * n);
  base = 0.0;
  Vector part(base, 0, n);
  number(part.Write(), n);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host copy of 'base' is read while the device copy holds newer data
  return base.HostRead()[0];
  // FIXED: part.SyncAliasMemory(base);
  // FIXED-NEXT: return base.HostRead()[0];
}

double field(FiniteElementSpace *space, Vector &state) {
  state.HostReadWrite();
  GridFunction density;
  density.MakeRef(space, state, 0);
  number(density.Write(), 8);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host copy of 'state' is read
  return state.HostRead()[0];
  // FIXED: density.SyncAliasMemory(state);
}

double block(const Array<int> &offsets) {
  BlockVector blocks(offsets);
  blocks = 0.0;
  number(blocks.GetBlock(1).Write(), 8);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host copy of 'blocks' is read
  return blocks.HostRead()[0];
  // FIXED: blocks.SyncFromBlocks();
}

double ownBlock(BlockVector &blocks) {
  const Vector &second = blocks.GetBlock(1);
  number(blocks.GetBlock(1).Write(), 8);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host copy of 'second' is read
  return second(0);
  // FIXED: second.HostRead();
}

double otherBlock(BlockVector &blocks, int which) {
  Vector &second = blocks.GetBlock(1);
  number(second.Write(), 8);
  const double first = blocks.GetBlock(0)(0);
  blocks.GetBlock(which).HostRead();
  return first + second(0);
}

double synced(const Array<int> &offsets) {
  BlockVector blocks(offsets);
  blocks = 0.0;
  number(blocks.GetBlock(1).Write(), 8);
  blocks.SyncFromBlocks();
  return blocks.HostRead()[0];
}

// The base's flags already name the device, so 'HostRead' copies.
double startsOnDevice(int n) {
  Vector base(n, Device::GetDeviceMemoryType()), part;
  part.MakeRef(base, 0, n);
  number(part.Write(), n);
  return base.HostRead()[0];
}

double keepsItsFlags(Vector &base, int n) {
  base.SetSize(n);
  Vector part(base, 0, n);
  number(part.Write(), n);
  return base.HostRead()[0];
}
