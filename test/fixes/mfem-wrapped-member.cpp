// A Vector that is made around a member writes to the member.
// RUN: %check-no-fix %s -- %mfem-pch
#include "mfem.hpp"
#include "mfem/general/forall.hpp"

struct Chain {
  double x[2] = {1, 2};
  void relax() {
    mfem::Vector y(x, 2);
    double *out = y.ReadWrite();
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'x' may change here
    mfem::forall(2, [=] MFEM_HOST_DEVICE(int i) { out[i] = x[0] + x[1]; });
  }
};

struct Borrowed {
  double x[2] = {1, 2};
  void relax() {
    mfem::Vector y;
    y.SetDataAndSize(x, 2);
    double *out = y.ReadWrite();
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'x' may change here
    mfem::forall(2, [=] MFEM_HOST_DEVICE(int i) { out[i] = x[0] + x[1]; });
  }
};

mfem::Vector around(std::array<double, 2> &values) { return mfem::Vector(values.data(), 2); }

struct WrappedByHelper {
  std::array<double, 2> x{1, 2};
  void relax() {
    auto &values = x;
    mfem::Vector y = around(values);
    double *out = y.ReadWrite();
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'x' may change here
    mfem::forall(2, [=] MFEM_HOST_DEVICE(int i) { out[i] = x[0] + x[1]; });
  }
};
