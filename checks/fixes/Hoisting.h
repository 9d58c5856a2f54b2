// Fixes captures of 'this' by copying the members into locals.
#pragma once

#include "checks/analysis/bugs/ThisCaptures.h"
#include "checks/fixes/Refusal.h"

namespace clang::tidy::gpu {

struct HoistFix {
  std::vector<FixItHint> Edits;
  /// Kernels that share a copy or a pair of braces are fixed together, by the
  /// edits of the first. This is that one, for the others.
  const ThisCapture *FixedWith = nullptr;
};

/// One result per bug. \p Bugs are in source order.
std::vector<OrRefusal<HoistFix>> hoistMembers(Analysis &A,
                                              ArrayRef<ThisCapture> Bugs);

} // namespace clang::tidy::gpu
