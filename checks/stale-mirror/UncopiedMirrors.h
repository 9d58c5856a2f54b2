// Mirrors that are members, and that no file of the program copies to or from
// their views. That needs no order of events, so it can be told across files.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

struct UncopiedMirror {
  const FieldDecl *Mirror;
  const Expr *Named;
  SourceLocation Loc;
  const Routine *In;
  bool IsWritten;
  /// The function that would copy it.
  StringRef Refresh;
  Proviso Depends;
};

/// The host's accesses that are bugs if the other files agree.
std::vector<UncopiedMirror> findUncopiedMirrors(Analysis &A);

} // namespace clang::tidy::gpu
