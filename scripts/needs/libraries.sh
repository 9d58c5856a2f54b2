# shellcheck shell=bash
# lit and FileCheck, and the headers that the tests parse.
debian+=("llvm-${llvm:?}-tools" "clang-tools-$llvm" git "libomp-$llvm-dev" libtrilinos-kokkos-dev libamdhip64-dev opencl-headers
  python3-yaml)
need_conda headers --no-deps mfem=4.8 'amrex=24.09=nompi*' intel-sycl-rt=2025.3.2 mpich hypre=2.32 metis=5.1
need_conda amrex26 --no-deps 'amrex=26.10=nompi_dp*'
