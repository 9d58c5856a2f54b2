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
  /// For each function that a header declares: whether another file objects.
  std::vector<std::pair<std::string, Row>> Inquiries;
};

/// \p Calls are all that one place makes, as a range-for does of `begin` and
/// `end`.
OrRefusal<MarkingFix> markCallees(Analysis &A, ArrayRef<HostCall> Calls);

/// Adds what in this file would break if another marked a header's function.
void offerBarsToMarkers(Analysis &A);

} // namespace clang::tidy::gpu
