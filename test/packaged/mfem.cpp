// REQUIRES: mfem
// RUN: %{audit} %{conda-headers} 2>&1 | %{only-these}
// CHECK: analysed 1 file and {{[1-9][0-9]+}} kernels: 0 findings
#include <mfem.hpp>
#include <mfem/fem/integ/bilininteg_hcurl_kernels.hpp>
#include <mfem/fem/integ/bilininteg_diffusion_kernels.hpp>
