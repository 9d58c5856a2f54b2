// RUN: %check %s --checks=-*,gpu-*,-gpu-data-race -- %mfem-pch
#include "mfem.hpp"
#include "mfem/general/forall.hpp"
using namespace mfem;

void vectors(const Vector &given, int n, bool onDevice) {
  Vector y(n);
  Array<int> offsets;
  offsets.SetSize(n + 1);
  y.UseDevice(true);
  y = 0.0;
  const auto x = given.Read();
  const auto start = offsets.Read();
  auto out = y.ReadWrite();
  forall(n, [=] MFEM_HOST_DEVICE(int i) { out[i] = x[i + 1] + start[i + 1]; });
  forall(n, [=] MFEM_HOST_DEVICE(int i) { out[i] = start[i + 2]; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 2 is n + 1 at i = n - 1, outside 'start', whose extent is n + 1;
  MFEM_FORALL(i, n + 1, out[i] = start[i];);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i is n at i = n, outside 'out', whose extent is n;
  forall_switch(onDevice, given.Size(), [=] MFEM_HOST_DEVICE(int i) { out[0] = x[i + 1]; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is given.Size() at i = given.Size() - 1, outside 'x', whose extent is given.Size();
  forall(given.Size() - 1, [=] MFEM_HOST_DEVICE(int i) { out[0] = x[i + 1]; });
  y.SetSize(2 * n);
  auto pairs = y.Write();
  forall(n, [=] MFEM_HOST_DEVICE(int i) { pairs[2 * i] = pairs[2 * i + 1]; });
  forall(n, [=] MFEM_HOST_DEVICE(int i) { pairs[2 * i + 2] = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index 2 * i + 2 is 2 * n at i = n - 1, outside 'pairs', whose extent is 2 * n;
}

MFEM_HOST_DEVICE inline real_t lower(const DeviceTensor<3, const real_t> &u, int q, int e) { return u(q - 1, 0, e); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: index q - 1 is -1 at q = 0, outside dimension 0 of 'u', whose extent is NQ;
void tensors(int NE, int NQ, const Vector &x, Vector &y) {
  const auto X = Reshape(x.Read(), NQ, 2, NE);
  auto Y = Reshape(y.Write(), NQ, NE);
  forall_2D(NE, NQ, 1, [=] MFEM_HOST_DEVICE(int e) {
    MFEM_FOREACH_THREAD(q, x, NQ) {
      Y(q, e) = X(q, 0, e) + X(q, 1, e) + X[q + NQ * (1 + 2 * e)];
      Y(q, e) = X(q, 2, e);
      // CHECK: :[[@LINE-1]]:{{.*}} warning: index 2 is outside dimension 1 of 'X', whose extent is 2;
      Y(q, e) = lower(X, q, e);
    }
  });
}

template <int T_D1D = 0, int T_Q1D = 0> void interpolate(int NE, Vector &y, int d1d = 0, int q1d = 0) {
  auto Y = Reshape(y.Write(), T_Q1D ? T_Q1D : q1d, NE);
  forall(NE, [=] MFEM_HOST_DEVICE(int e) {
    const int D1D = T_D1D ? T_D1D : d1d, Q1D = T_Q1D ? T_Q1D : q1d;
    constexpr int MD = T_D1D ? T_D1D : 14, MQ = T_Q1D ? T_Q1D : 14;
    real_t right[MQ][MD], wrong[MD][MQ];
    MFEM_SHARED real_t store[2][MQ * MD];
    real_t(*rows)[MD] = (real_t(*)[MD])(store + 1);
    DeviceMatrix wrapped(store[0], Q1D, D1D);
    for (int q = 0; q < Q1D; ++q)
      for (int d = 0; d < D1D; ++d) {
        Y(q, e) = right[q][d] + rows[q][d] + wrapped(q, d);
        Y(q, e) = wrong[q][d];
        // CHECK: :[[@LINE-1]]:{{.*}} warning: index q is 2 at q = 2, outside dimension 0 of 'wrong', whose extent is 2;
        Y(q, e) = wrapped(d, q);
        // CHECK: :[[@LINE-1]]:{{.*}} warning: index q is 2 at q = 2, outside dimension 1 of 'wrapped', whose extent is 2;
      }
  });
}
void dispatch(int NE, Vector &y, int d1d, int q1d) {
  switch ((d1d << 4) | q1d) {
  case 0x22: return interpolate<2, 2>(NE, y);
  case 0x23: return interpolate<2, 3>(NE, y);
  default: return interpolate(NE, y, d1d, q1d);
  }
}

template <int DIM> void components(int NE, int dim, const Vector &x, Vector &y) {
  const auto X = Reshape(x.Read(), DIM, NE);
  auto Y = y.Write();
  forall(NE, [=] MFEM_HOST_DEVICE(int e) {
    Y[e] = DIM == 3 ? X(2, e) : X(1, e);
    if (dim == 3) Y[e] += X(2, e);
    for (int d = 0; d < dim; ++d) Y[e] += d == 2 ? X(2, e) : X(d, e);
  });
}
template void components<2>(int, int, const Vector &, Vector &);
