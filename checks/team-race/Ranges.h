// The ranges that a kernel spreads over the threads and lanes of its team.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/libraries/ThreadRole.h"

namespace clang::tidy::gpu {

struct TeamRange {
  const Routine *Body;
  const Call *Launcher;
  const Description *Library;
  /// Threads, lanes or both; None if the call does not show it.
  ThreadRole Over;
  /// Whether it has one iteration for each thread or lane, to reach their own
  /// copies.
  enum class OnePerThread : uint8_t { No, Perhaps, Yes };
};

class TeamRanges {
public:
  explicit TeamRanges(Analysis &A);

  const llvm::MapVector<const Routine *, TeamRange> &all() const {
    return Ranges;
  }
  /// The outermost range that runs \p In and shares \p Local with the code
  /// around it, or null.
  const TeamRange *sharing(const VarDecl &Local, const Routine &In,
                           unsigned Depth = 0) const;
  /// Whether only one of those that share \p Range out runs \p In.
  bool runsOnce(const Routine &In, const TeamRange &Range) const;
  /// Whether the launch gives the range's own level a literal size of 1.
  bool isOfOneThread(const TeamRange &Range) const;
  /// Whether a GPU build runs the routine in teams of more than one thread.
  bool runsInTeams(const Routine &R) const;
  /// Whether the launch leaves the size of its teams to the library.
  bool hasChosenWidth(const Routine &R) const;
  TeamRange::OnePerThread widthOf(const TeamRange &Range) const;

private:
  void addCall(const Call &C);

  Analysis &A;
  llvm::MapVector<const Routine *, TeamRange> Ranges;
  /// The bodies that one of some threads or lanes runs, and of which.
  llvm::DenseMap<const Routine *, ThreadRole> Once;
};

} // namespace clang::tidy::gpu
