// The events of a timeline that can be one end of a bug whose other end is in
// another function.
#pragma once

#include "checks/analysis/flow/Handovers.h"

namespace clang::tidy::gpu::flow {

struct End {
  const Event *At;
  /// It needs the memory to be ready; else it leaves it unready.
  bool IsUse;
  /// What the event touches.
  const Tracked *Object;
  /// What has a name that all files share: the pair of a half, the holder of a
  /// view and its mirror, or the object itself.
  const Tracked *Subject;
  /// Which memory of the subject, and for which side it is unready. Empty for a
  /// call, which may concern any.
  std::string Part;
  /// For a mirror: that it belongs to the view that Part names.
  std::optional<Elsewhere> Pairing;

  bool isCall() const { return Part.empty(); }
};

std::vector<End> endsOf(Analysis &A, const Timeline &Line, Lag Which);

/// Settles for all that may make the memory of \p Scope ready, and MaySettle
/// for a call that does not if other files show that it leaves the device
/// alone.
Bearing bearingOn(Unit &U, const End &Scope, const Event &E, Lag Which);

/// For a note at the event.
std::string wordsFor(Unit &U, const End &One);

/// Enters in the ledger the copies that are used as other functions left them.
void doubtInheritedCopies(Analysis &A, const Timeline &Line);

} // namespace clang::tidy::gpu::flow
