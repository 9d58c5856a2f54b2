// REQUIRES: amrex
// RUN: %{audit} %{conda-headers} -fopenmp 2>&1 | %{only-these}
// CHECK: analysed 1 file and {{[1-9][0-9][0-9]}} kernels: 0 findings
#include <AMReX_MultiFabUtil.H>
#include <AMReX_Particles.H>
#include <AMReX_MLABecLaplacian.H>
