// Puts a library's device marker on a function, and on the helpers that it
// needs.
#pragma once

#include "checks/analysis/bugs/HostCalls.h"
#include "checks/fixes/Refusal.h"

namespace clang::tidy::gpu {

/// The library whose markers the calling code uses, or null.
const Description *libraryFor(Unit &U, const HostCall &Bug);

struct MarkingFix {
  std::string Marker;
  std::vector<FixItHint> Edits;
  /// Another file defines the function, so its body was not judged, and the
  /// edits are only those of its declarations.
  bool LacksDefinition = false;
  /// A header's template among those marked. Only a trial with the header's
  /// other readers shows whether it suits their instantiations.
  const FunctionDecl *SharedTemplate = nullptr;
};

/// \p Calls are all that one place makes, as a range-for does of `begin` and
/// `end`.
OrRefusal<MarkingFix> markCallees(Analysis &A, ArrayRef<HostCall> Calls);

} // namespace clang::tidy::gpu
