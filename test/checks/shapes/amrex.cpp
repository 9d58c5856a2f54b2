// One namespace per way of writing AMReX code; those with no expectation are correct.
// RUN: %check '--checks=-*,gpu-*,-gpu-lambda-restriction,-gpu-index-range,-gpu-stale-mirror' %s -- %amrex-pch
#include <AMReX_MultiFab.H>
#include <AMReX_Geometry.H>
#include <AMReX_Parser.H>
#include <AMReX_ParmParse.H>
#include <AMReX_Print.H>
#include <AMReX_Random.H>
#include <AMReX_Scan.H>
#include <AMReX_TableData.H>
#include <AMReX_GpuBuffer.H>
#include <AMReX_ParReduce.H>
#include <AMReX_Particles.H>
using namespace amrex;
#define K [=] AMREX_GPU_DEVICE
using A4 = Array4<Real>;

namespace geomdata_ok {
void f(Box b, A4 a, const Geometry &g) {
  auto d = g.data();
  auto dx = g.CellSizeArray();
  auto lo = g.ProbLoArray();
  Box dom = g.Domain();
  IntVect v(1);
  RealVect r;
  ParallelFor(
      b, K(int i, int j, int k) {
        a(i, j, k) = d.CellSize(0) + dx[0] + lo[1] + dom.length(0) + dom.contains(i, j, k) + v[0] + r[0] +
                     amrex::max(1, i) + lbound(dom).x + Math::pi<Real>() + IntVect::TheUnitVector()[0] +
                     d.Domain().smallEnd(0);
        AMREX_ALWAYS_ASSERT(i >= 0);
        if (i < 0)
          amrex::Abort("x");
      });
}
}

namespace random_no_engine {
void f(Box b, A4 a) {
  ParallelFor(b, K(int i, int j, int k) { a(i, j, k) = amrex::Random(); });
  // CHECK: :[[@LINE-1]]:63: warning: device code calls 'amrex::Random', which has no device marker and exists only on the host [gpu-host-call]
}
}

namespace random_engine {
void f(Box b, A4 a) {
  ParallelForRNG(
      b, K(int i, int j, int k, RandomEngine const &e) {
        a(i, j, k) = amrex::Random(e) + RandomNormal(0, 1, e);
      });
}
}

namespace managed_global {
AMREX_GPU_MANAGED Real g;
extern AMREX_GPU_MANAGED Real h[3];
void f(Box b, A4 a) {
  g = 1;
  ParallelFor(b, K(int i, int j, int k) { a(i, j, k) = g + h[i]; });
}
}

namespace async_array {
void f(Box b, A4 a) {
  Real h[3];
  AsyncArray<Real> s(h, 3);
  auto p = s.data();
  Gpu::Buffer<int> u({0});
  auto q = u.data();
  Gpu::DeviceScalar<int> z(0);
  auto w = z.dataPtr();
  Gpu::HostVector<Real> hv(3);
  auto r = hv.data();
  Gpu::ManagedVector<Real> mv(3);
  auto m = mv.dataPtr();
  mv[0] = 1;
  ParallelFor(b, K(int i, int j, int k) { a(i, j, k) = p[0] + *q + *w + r[0] + m[0]; });
  Gpu::streamSynchronize();
}
}

namespace pinned_multifab_on_host {
void f(BoxArray ba, DistributionMapping dm) {
  MultiFab m(ba, dm, 1, 0, MFInfo().SetArena(The_Pinned_Arena()));
  for (MFIter i(m); i.isValid(); ++i) {
    auto a = m.array(i);
    a(0, 0, 0) = 1;
  }
}
}

namespace arena_alloc {
void f() {
  auto *p = static_cast<Real *>(The_Arena()->alloc(8));
  *p = 1;
  // CHECK: :[[@LINE-1]]:4: warning: code on the host reaches device memory through 'p' [gpu-host-memory]
}
}

namespace pinned_alloc {
void f() {
  auto *p = static_cast<Real *>(The_Pinned_Arena()->alloc(8));
  *p = 1;
  single_task(K() { *p = 2; });
}
}

namespace flag_host {
struct S {
  Real k;
  void f(Box b, A4 a) {
    AMREX_HOST_DEVICE_PARALLEL_FOR_3D_FLAG(RunOn::Host, b, i, j, l, { a(i, j, l) = k; });
  }
};
}

namespace macro_vector {
void f(int n, Vector<Real> &v, Real *o) {
  AMREX_PARALLEL_FOR_1D(n, i, { o[i] = v[i]; });
  // CHECK: :[[@LINE-1]]:40: warning: captured variable 'v' of type 'Vector<Real>' is copied to the device byte by byte, but it owns memory that only the host can manage [gpu-non-trivial-argument]
}
}

namespace parser_ok {
void f(int n, Real *o) {
  Parser p("x");
  auto e = p.compile<1>();
  ParallelFor(n, K(int i) { o[i] = e(Real(i)); });
}
}

namespace particles_ok {
using PC = ParticleContainer<1, 0, 1, 0>;
void f(PC &pc) {
  for (PC::ParIterType it(pc, 0); it.isValid(); ++it) {
    auto *p = it.GetArrayOfStructs()().data();
    auto *w = it.GetStructOfArrays().GetRealData(0).data();
    auto d = it.GetParticleTile().getParticleTileData();
    ParallelFor(3, K(int i) { p[i].pos(0) = w[i] + d.m_aos[i].id(); });
  }
}
}

namespace not_in_launch_region {
void f(Gpu::DeviceVector<int> &v) {
  if (Gpu::notInLaunchRegion())
    v[0] = 1;
}
}

namespace if_on_host {
int h();
AMREX_GPU_HOST_DEVICE inline int g() { AMREX_IF_ON_HOST((return h();)) AMREX_IF_ON_DEVICE((return 1;)) }
void f(int *o) {
  ParallelFor(1, K(int i) { o[i] = g(); });
}
}

namespace vector_of_device_vectors {
int f(Vector<Gpu::DeviceVector<int>> &v) { return v[0][0]; }
// CHECK: :[[@LINE-1]]:51: warning: code on the host reaches device memory through 'v[0]' [gpu-host-memory]
}

namespace vector_of_device_vectors_ok {
void f(Vector<Gpu::DeviceVector<int>> &v, Array<Gpu::DeviceVector<int>, 3> &w) {
  int *p = v[0].data(), *q = w[0].data();
  ParallelFor(1, K(int i) { p[i] = q[i]; });
}
}

namespace reduce_data_ok {
Real f(Box b, A4 a) {
  ReduceOps<ReduceOpSum> o;
  ReduceData<Real> d(o);
  using T = decltype(d)::Type;
  o.eval(b, d, K(int i, int j, int k)->T { return {a(i, j, k)}; });
  return amrex::get<0>(d.value(o));
}
}

namespace gpu_array_of_host_pointers {
void f(Vector<Real> &v, Real *o) {
  GpuArray<Real const *, 2> t{v.data(), v.data()};
  ParallelFor(1, K(int i) { o[i] = t[0][i]; });
  // CHECK: :[[@LINE-1]]:36: warning: code on the device reaches host memory through 't[0]' [gpu-host-memory]
}
}
