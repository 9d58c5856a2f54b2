// RUN: %check %s -- %mfem-pch
#include <mfem.hpp>
#include <mfem/general/forall.hpp>

using mfem::Vector;

static void add(const Vector &from, double *to) {
  const double *values = from.Read();
  mfem::forall(from.Size(), [=] MFEM_HOST_DEVICE(int i) { to[i] += values[i]; });
}

void askedForOnce(int n, double *sum) {
  Vector v(n);
  double *host = v.HostWrite();
  for (int step = 0; step < 3; ++step) {
    for (int i = 0; i < n; ++i) host[i] = step;
    // CHECK: :[[@LINE+1]]:5: warning: the device copy of 'v' is read while the host copy holds newer data
    add(v, sum);
  }
}

void askedForInEachPass(int n, double *sum) {
  Vector v(n);
  for (int step = 0; step < 3; ++step) {
    double *host = v.HostWrite();
    for (int i = 0; i < n; ++i) host[i] = step;
    add(v, sum);
  }
}

double distance(int n, const double *point) {
  Vector v(n);
  double *to = v.Write();
  mfem::forall(n, [=] MFEM_HOST_DEVICE(int i) { to[i] = i; });
  // CHECK: :[[@LINE+1]]:10: warning: the host copy of 'v' is read while the device copy holds newer data
  return v.DistanceTo(point);
}

void ownerIsGone(int n, double *to) {
  const double *from;
  {
    Vector v(n);
    v = 1.0;
    from = v.Read();
  }
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this kernel uses the memory of 'v', which has been released
  mfem::forall(n, [=] MFEM_HOST_DEVICE(int i) { to[i] = from[i]; });
}

void managed(int n, double *sum) {
  Vector v(n, mfem::MemoryType::MANAGED);
  double *host = v.HostWrite();
  for (int step = 0; step < 3; ++step) {
    for (int i = 0; i < n; ++i) host[i] = step;
    add(v, sum);
    MFEM_DEVICE_SYNC;
  }
}
