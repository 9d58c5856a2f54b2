// The variables that nvcc takes a lambda to capture. They are more than those
// of the standard: constants count, and so do discarded branches.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

struct Mention {
  /// Null for 'this'.
  const VarDecl *Variable;
  SourceLocation Loc;
  /// It stands in the lambda's own capture list.
  bool IsListed = false;
  /// The outermost 'if constexpr' around it within the lambda, or null.
  const IfStmt *Under = nullptr;
};

/// In the order of the source; a variable has one entry for each time it is
/// named.
std::vector<Mention> mentionsIn(Unit &U, const Routine &Closure);

} // namespace clang::tidy::gpu
