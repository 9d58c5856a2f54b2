// RUN: %check-fix --fix-notes %s -- %mfem-pch
#include <mfem.hpp>
#include <mfem/general/forall.hpp>

using mfem::Vector;

void number(double *to, int n) { mfem::forall(n, [=] MFEM_HOST_DEVICE(int i) { to[i] = i; }); }

double subscript(Vector &x) {
  number(x.Write(), x.Size());
  // CHECK: :[[@LINE+1]]:10: warning: the host copy of 'x' is read while the device copy holds newer data [gpu-stale-mirror]
  return x(0);
  // FIXED: x.HostReadWrite();
  // FIXED-NEXT: return x(0);
}

double oldPointer(Vector *y) {
  const double *before = y->HostRead();
  number(y->ReadWrite(), y->Size());
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host copy of 'y' is read
  return before[0];
  // FIXED: {{^ *}}y->HostRead();
  // FIXED-NEXT: return before[0];
}

void lostStore(Vector &z) {
  number(z.Write(), z.Size());
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host copy of 'z' is written while
  z[0] = 1;
  // FIXED: z.HostReadWrite();
}

void addsToDiscarded(int n) {
  Vector sum(n);
  sum = 1.0;
  auto s = mfem::Reshape(sum.Write(), n);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the device copy of 'sum' is read
  mfem::forall(n, [=] MFEM_HOST_DEVICE(int i) { s(i) += 1; });
  // CHECK: :[[@LINE-3]]:{{.*}} note: 'Write' copies nothing here
  // FIXED: mfem::Reshape(sum.ReadWrite(), n);
}

void setBehindItsBack(Vector &w, Vector &out) {
  w.Read();
  w(0) = 2;
  const double *in = w.Read();
  double *to = out.Write();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the device copy of 'w' is read
  mfem::forall(1, [=] MFEM_HOST_DEVICE(int i) { to[i] = in[i]; });
  // CHECK: note: the host copy is written here, and is not marked as modified
  // FIXED: w.HostReadWrite();
  // FIXED-NEXT: w(0) = 2;
}

struct Tally : mfem::GridFunction {
  void count(int at) {
    GridFunction::operator=(0.0);
    // CHECK: :[[@LINE+1]]:{{.*}} warning: the host copy of this object is read
    (*this)(at) += 1;
    // FIXED: {{^ *}}HostReadWrite();
  }
};

double alias(int n) {
  Vector all(2 * n), half;
  all = 0.0;
  half.MakeRef(all, n, n);
  number(half.Write(), n);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host copy of 'all' is read
  return all.HostRead()[n];
  // CHECK: note: the device copy is written here, through an alias
  // FIXED: half.SyncAliasMemory(all);
}

double downloaded(Vector &x, Vector &y, bool on_device) {
  number(x.Write(), x.Size());
  x.HostReadWrite();
  number(y.Write(), y.Size());
  y.Print();
  Vector z(4);
  z.ReadWrite(on_device);
  return x(0) + y(0) + z(0);
}

double readBeforeTheKernel(Vector &x) {
  double *d = x.ReadWrite();
  const double first = static_cast<const Vector &>(x)(0);
  number(d, x.Size());
  return first;
}

double staysOnHost(Vector &unknown, int n) {
  Vector local(n);
  mfem::Array<int> counts(n);
  local = 0.0, unknown = 0.0, counts = 0;
  return local(0) + unknown(0) + counts[0];
}

void overwrittenOnDevice(Vector &x, bool add) {
  x.HostWrite()[0] = 1;
  double *d = x.Write();
  mfem::forall(4, [=] MFEM_HOST_DEVICE(int i) { d[i] = 0; d[i] += i; });
  x.HostWrite()[0] = 1;
  double *e = add ? x.ReadWrite() : x.Write();
  mfem::forall(4, [=] MFEM_HOST_DEVICE(int i) { e[i] = add ? e[i] + 1 : 1; });
}

double sumOfFields(mfem::GridFunction &a, mfem::GridFunction &b, mfem::Vector &sum) {
  add(a, b, sum);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host copy of 'sum' is read while the device copy holds newer data
  return sum(0);
}

double batch(mfem::DenseTensor &matrices) {
  double *out = matrices.Write();
  mfem::forall(8, [=] MFEM_HOST_DEVICE(int i) { out[i] = i; });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the host copy of 'matrices' is read while the device copy holds newer data
  return matrices(0, 0, 0);
}

void newInEachPass(Vector &y, int n) {
  for (int stage = 0; stage < 3; ++stage) {
    Vector weights(n);
    for (int i = 0; i < n; ++i) weights(i) = stage;
    const double *w = weights.Read();
    double *to = y.ReadWrite();
    mfem::forall(n, [=] MFEM_HOST_DEVICE(int i) { to[i] += w[i]; });
  }
}

void addedAtomically(Vector &y, int n) {
  y.HostWrite();
  for (int i = 0; i < n; ++i) y(i) = i;
  double *to = y.Write();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the device copy of 'y' is read while the host copy holds newer data
  mfem::forall(n, [=] MFEM_HOST_DEVICE(int i) { AtomicAdd(to[i / 2], 1.0); });
}
