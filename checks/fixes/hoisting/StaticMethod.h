// Makes a method static that has no use for its object.
#pragma once

#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

struct StaticMethodFix {
  std::vector<FixItHint> Edits;
  /// No other file can take the method's address, whose type would change.
  bool IsSafe = false;
};

/// \p Kernel makes the call.
std::optional<StaticMethodFix> makeStatic(Unit &U, const Call &C,
                                          const Routine &Kernel);

} // namespace clang::tidy::gpu
