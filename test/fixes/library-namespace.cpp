// A library's own sources put their kernels in its namespace.
// RUN: %check-fix %s -- %mfem-pch
#include <mfem.hpp>
#include <mfem/general/forall.hpp>

namespace mfem {
class Damping {
  double factor_;
  double *onHost;

public:
  void apply(Vector &x) const {
    double *values = x.ReadWrite();
    MFEM_FORALL(i, x.Size(), { values[i] *= factor_; });
    // CHECK: :[[@LINE-1]]:45: warning: kernel reads member 'factor_'
    // CHECK: :[[@LINE-2]]:5: note: launched on the device by 'MFEM_FORALL' here
    // FIXED:      auto factor = factor_;
    // FIXED-NEXT: MFEM_FORALL(i, x.Size(), { values[i] *= factor; });
    forall_switch(false, 3, [=] MFEM_HOST_DEVICE(int i) { onHost[i] = 0; });
  }
};
} // namespace mfem
