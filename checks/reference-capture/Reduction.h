// Turns a loop that adds to a captured variable into a reduction. The order of
// the additions changes, so that is a matter of judgement.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

struct ReductionFix {
  /// The call to write, in outline.
  std::string Code;
  /// Empty where more would have to change.
  std::vector<FixItHint> Edits;
};

std::optional<ReductionFix> makeReduction(Analysis &A, const Kernel &K);

} // namespace clang::tidy::gpu
