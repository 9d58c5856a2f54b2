// Barriers that only some threads of a block reach.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/analysis/indices/state/Trace.h"

namespace clang::tidy::gpu {

struct Divergence {
  const indices::Trace *In;
  const indices::Event *Barrier;
  /// One that reaches it and one that does not, as "threadIdx.x = 0". Empty
  /// where data decide, and in a range.
  std::string Arrives, Passes;
  /// Of the range or single that shares out the code around it; may be invalid.
  SourceLocation Range;
};

std::vector<Divergence> findDivergences(Analysis &A);

} // namespace clang::tidy::gpu
