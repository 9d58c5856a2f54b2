// Keeps one bug to one warning, whichever checks are on.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/analysis/bugs/Flaws.h"

namespace clang::tidy::gpu {

class Ownership {
public:
  explicit Ownership(Analysis &A) : A(A), Flaws(A.U) {}

  /// Whether device code gets to this value through the host's 'this', a host
  /// reference or an unsafe copy. Those have checks of their own. A null node
  /// stands for an implied 'this'.
  bool crossedBadly(Site Value);

  /// Whether the user answers for the routine, and not a library's CPU back
  /// end.
  bool isUsersCode(const Routine &R);

private:
  bool isHostThis(const Routine &In);
  bool isUnsafeCopy(Site Object);

  Analysis &A;
  FlawFinder Flaws;
  llvm::DenseMap<const Routine *, bool> HostThis;
};

} // namespace clang::tidy::gpu
