// A debug build of MFEM takes an element of a vector that is not const to be written.
// RUN: %check-fix --fix-notes %s -- %mfem -DMFEM_DEBUG
// RUN: %gpu-tidy %s -- %mfem
#include <mfem.hpp>
#include <mfem/general/forall.hpp>
#include <utility>

using namespace mfem;

void number(double *to, int n) { forall(n, [=] MFEM_HOST_DEVICE(int i) { to[i] = i; }); }

double downloaded(Vector &v) {
  number(v.Write(), v.Size());
  v.HostRead();
  // CHECK: :[[@LINE+2]]:10: warning: 'v' is accessed as non-const while its device copy is valid, which fails an assertion under 'MFEM_DEBUG' [gpu-stale-mirror]
  // CHECK: :[[@LINE-3]]:{{.*}} note: the device copy becomes valid here
  return v(0) + v(1);
  // FIXED: v.HostReadWrite();
  // FIXED-NEXT: return v(0) + v(1);
}

double asConst(Vector &v) {
  number(v.Write(), v.Size());
  const double *host = v.HostRead();
  return std::as_const(v)(0) + host[1];
}

double takenBack(Vector &v) {
  number(v.Write(), v.Size());
  v.HostReadWrite();
  return v(0);
}

void settle(Vector &v);
double mayBeTakenBack(Vector &v) {
  number(v.Write(), v.Size());
  settle(v);
  return v(0);
}
