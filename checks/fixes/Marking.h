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
  /// Among those marked, a header's template, or a function that it only
  /// declares. Only a trial with the header's other readers shows whether the
  /// marker suits their instantiations, calls and definitions.
  const FunctionDecl *Shared = nullptr;
};

/// \p Calls are all that one place makes, as a range-for does of `begin` and
/// `end`.
OrRefusal<MarkingFix> markCallees(Analysis &A, ArrayRef<HostCall> Calls);

} // namespace clang::tidy::gpu
