// RUN: %check-fix %s -- %mfem-pch
#include "mfem.hpp"
#include "mfem/general/forall.hpp"

void unmarked(mfem::Vector &v) {
  auto *p = v.Write();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker
  mfem::forall(v.Size(), [=](int i) { p[i] = 1; });
  // FIXED: mfem::forall(v.Size(), [=] MFEM_HOST_DEVICE (int i) { p[i] = 1; });
  mfem::hypre_forall_cpu(v.Size(), [=](int) {});
}

class Smoother {
  void Setup(mfem::Vector &v);
#if defined(MFEM_USE_CUDA)
public:
#else
protected:
#endif
  void Update(mfem::Vector &v) {
    auto *p = v.Write();
    mfem::forall(v.Size(), [=] MFEM_HOST_DEVICE(int i) { p[i] = 1; });
  }
};

void Smoother::Setup(mfem::Vector &v) {
  using mfem::ForallWrap;
  auto *p = v.Write();
  // LEFT: warning: {{.*}} in 'Setup'
  // CHECK: :[[@LINE+1]]:{{.*}} warning: nvcc rejects a device lambda in 'Setup', which is private or protected
  MFEM_FORALL(i, v.Size(), p[i] = 1;);
}
