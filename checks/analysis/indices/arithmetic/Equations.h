// Solves "these two threads reach one element" for the threads' indices.
#pragma once

#include "checks/analysis/indices/arithmetic/Prover.h"

namespace clang::tidy::gpu::indices {

struct Solution {
  /// Indices in terms of the others, to be put in one after another.
  Point Solved;
  /// What is left of the equations.
  Conditions Rest;
};

/// The ways in which all the terms are zero. A stride is taken to keep rows
/// apart unless constants say otherwise: `i * m + j` meets itself only at equal
/// i and j. \p IsTwin tells the second thread's indices.
SmallVector<Solution, 1> solve(Algebra &Math, ArrayRef<Term> Zeros,
                               llvm::function_ref<bool(AtomId)> IsTwin);

} // namespace clang::tidy::gpu::indices
