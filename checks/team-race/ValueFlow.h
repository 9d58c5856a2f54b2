// Which uses of a local can get the value that it has at some point.
#pragma once

#include "checks/team-race/Touches.h"

namespace clang::tidy::gpu {

struct ValueFlow {
  /// All the touches that control can get to.
  SmallVector<const Touch *, 8> Reached;
  /// The first of those that needs a value, with nothing on any way to it that
  /// may have given a new one; or null.
  const Touch *Needs = nullptr;
};

/// From the start of \p In to its end.
ValueFlow flowThrough(Unit &U, const Routine &In, const VarDecl &Local,
                      ArrayRef<const Touch *> Touches);

/// From \p Start for as long as the local lives, or until \p Start runs again.
ValueFlow flowAfter(Unit &U, Site Start, const VarDecl &Local,
                    ArrayRef<const Touch *> Touches);

} // namespace clang::tidy::gpu
