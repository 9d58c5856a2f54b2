// Proves that code leaves some memory alone. What is not proved harmless counts
// as a change: any call can reach the object.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/fixes/Overlap.h"
#include "checks/fixes/hoisting/Journey.h"

namespace clang::tidy::gpu {

/// The first thing on \p Way, or in the kernel itself, that may write to one of
/// \p Reads; invalid if nothing can. What other files could show is taken for
/// granted and added to \p Awaited, if that is given.
SourceLocation findInterference(Analysis &A, const Routine &Kernel,
                                const Journey &Way, const ReadSet &Reads,
                                Proof *Awaited = nullptr);

/// Copies that are taken as a kernel is made, in place of reads as it runs.
struct EarlyCopies {
  ReadSet Reads;
  /// A copy keeps something alive.
  bool HoldsMemory = false;
  /// The locals that the kernel no longer copies, and so keeps nothing of
  /// alive.
  SmallVector<const VarDecl *, 0> Dropped;
  /// The edit is for a note, so it need only hold for the code that is seen.
  bool IsReviewed = false;
  /// What a message calls them.
  std::string Name;
};

std::optional<Refusal> objectionToEarly(Analysis &A, const Routine &Kernel,
                                        const EarlyCopies &Copies,
                                        Proof *Awaited = nullptr);

} // namespace clang::tidy::gpu
