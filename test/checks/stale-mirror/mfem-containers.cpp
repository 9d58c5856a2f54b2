// RUN: %check-fix --fix-notes %s -- %mfem-pch
#include <mfem.hpp>
#include <mfem/general/forall.hpp>

using namespace mfem;

template <typename T> void number(T *to, int n) { forall(n, [=] MFEM_HOST_DEVICE(int i) { to[i] = i; }); }

int largest(Array<int> &ids) {
  number(ids.Write(), ids.Size());
  // CHECK: :[[@LINE+1]]:10: warning: the host copy of 'ids' is read while the device copy holds newer data [gpu-stale-mirror]
  return ids.Max();
  // FIXED: ids.HostRead();
  // FIXED-NEXT: return ids.Max();
}

void accumulate(Array<int> &counts) {
  number(counts.Write(), counts.Size());
  // CHECK: :[[@LINE+1]]:3: warning: the host copy of 'counts' is read
  counts.PartialSum();
  // FIXED: counts.HostReadWrite();
  // FIXED-NEXT: counts.PartialSum();
}

void cleared(Array<int> &marks, int *out) {
  marks.Read();
  marks = 0;
  const int *in = marks.Read();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the device copy of 'marks' is read while the host copy holds newer data
  forall(1, [=] MFEM_HOST_DEVICE(int i) { out[i] = in[i]; });
  // FIXED: marks.HostReadWrite();
  // FIXED-NEXT: marks = 0;
}

double entry(DenseMatrix &matrix) {
  number(matrix.Write(), matrix.Height());
  // CHECK: :[[@LINE+1]]:10: warning: the host copy of 'matrix' is read
  return matrix(0, 0);
}

int correct(Array<int> &ids, const Array<int> &others) {
  number(ids.Write(), ids.Size());
  ids = others;
  number(ids.Write(), ids.Size());
  ids.HostReadWrite();
  ids.Sort();
  return ids.Max();
}

void setInFirstStep(double *out, int steps) {
  Vector factor(1);
  for (int step = 0; step < steps; ++step) {
    if (step == 0)
      factor(0) = 2;
    const double *in = factor.Read();
    forall(1, [=] MFEM_HOST_DEVICE(int i) { out[i] *= in[0]; });
  }
}
