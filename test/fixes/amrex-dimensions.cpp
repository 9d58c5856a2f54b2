// A library's macro may drop an argument in another build.
// RUN: %check-fix %s -- %amrex-pch
#include <AMReX_Gpu.H>

using namespace amrex;
struct Advection {
  Real AMREX_D_DECL(m_u, m_v, m_w);
  void run(const Box &box, Array4<Real> out) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build may lack
    ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { out(i, j, k) = AMREX_D_TERM(m_u * i, +m_v * j, +m_w * k); });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct Fluxes {
  Real AMREX_D_DECL(m_u, m_v, m_w);
  void run(const Box &box, Array4<Real> out) {
    // CHECK: :[[@LINE+3]]:{{.*}} warning:
    // CHECK: note: no automatic fix
    AMREX_LAUNCH_DEVICE_LAMBDA_DIM(box, x, { out(0, 0, 0) = 1; }, box, y, { out(1, 0, 0) = 2; },
                                   box, z, { out(2, 0, 0) = m_w; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }
};

struct Ramp {
  GpuArray<Real, AMREX_SPACEDIM> m_dx;
  void run(const Box &box, Array4<Real> out) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning:
    ParallelFor(box, [=] AMREX_GPU_DEVICE(int i, int j, int k) { out(i, j, k) = AMREX_D_TERM(m_dx[0] * i, +m_dx[1] * j, +m_dx[2] * k); });
    // FIXED: const auto &{{(local_)?}}dx = m_dx;
  }
};
