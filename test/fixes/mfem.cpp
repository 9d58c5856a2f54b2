// RUN: %check-fix --fix-notes %s -- %mfem-pch
#include "mfem.hpp"
#include "mfem/general/forall.hpp"

using namespace mfem;

double gravity = 9.81;

struct Source {
  double strength_;

  // FIXED-LABEL: void inTheMacro(
  void inTheMacro(double *out, int n) {
    MFEM_FORALL(i, n, { out[i] = strength_; });
    // FIXED-NEXT: const auto strength = strength_;
    // FIXED-NEXT: MFEM_FORALL(i, n, { out[i] = strength; });
  }
};

// FIXED-LABEL: void wrongSide(
void wrongSide(const mfem::Vector &x, mfem::Vector &y) {
  const double *in = x.HostRead();
  double *out = y.HostReadWrite();
  mfem::forall(x.Size(), [=] MFEM_HOST_DEVICE(int i) { out[i] += gravity * in[i]; });
  // FIXED-NEXT: const double *in = x.Read();
  // FIXED-NEXT: double *out = y.ReadWrite();
  // FIXED-NEXT: const auto local_gravity = gravity;
  // FIXED-NEXT: { out[i] += local_gravity * in[i]; });
}
