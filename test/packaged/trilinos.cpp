// REQUIRES: trilinos
// RUN: %{audit} %{trilinos-headers} 2>&1 | %{only-these}
// CHECK: analysed 1 file and {{[1-9][0-9][0-9]}} kernels: 0 findings
#include <Kokkos_Core.hpp>
#include <KokkosBlas.hpp>
#include <KokkosSparse_spmv.hpp>
#include <Tpetra_MultiVector_def.hpp>
#include <Tpetra_CrsMatrix.hpp>
#include <Tpetra_CrsMatrix_def.hpp>
#include <Tpetra_Details_unpackCrsMatrixAndCombine_def.hpp>
#include <Ifpack2_BlockTriDiContainer_def.hpp>
#include <Intrepid2_ProjectionTools.hpp>
#include <Intrepid2_CellGeometry.hpp>
