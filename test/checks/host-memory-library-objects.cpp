// A library's object may carry pointers that only the library's code follows.
// RUN: %gpu-tidy --whole-program=false --unjudged %s -- %amrex | FileCheck %s --implicit-check-not='remark: unjudged pointer' --implicit-check-not=warning:
#include <AMReX_Geometry.H>
#include <AMReX_Gpu.H>
#include <AMReX_Parser.H>

void fill(const amrex::Parser &parser, const amrex::Geometry &geometry) {
  const auto profile = parser.compileHost<1>();
  const auto numbers = geometry.data();
  amrex::ParallelFor(4, [=] AMREX_GPU_DEVICE(int i) { profile(i * numbers.CellSize(0)); });
  // CHECK: :[[@LINE-1]]:{{.*}} remark: unjudged pointer or View use: the pointers that 'ParserExecutor' holds are not followed
  amrex::ParallelFor(4, [=] AMREX_GPU_DEVICE(int i) { const auto own = profile; own(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} remark: unjudged pointer or View use: the pointers that 'ParserExecutor' holds are not followed
}
