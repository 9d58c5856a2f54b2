// Which code is worth interpreting: the kernels, and what leads to a launch.
#pragma once

#include "checks/analysis/kernels/Sides.h"
#include "llvm/ADT/SetVector.h"

namespace clang::tidy::gpu::indices {

class Plan {
public:
  Plan(Unit &U, const Sides &Where);
  /// For host code alone.
  explicit Plan(Unit &U) : U(U) {}

  /// The routines that launch, then their callers, which may know more sizes.
  ArrayRef<const Routine *> roots() const { return Roots.getArrayRef(); }
  bool leadsToLaunch(const Routine &R) const {
    return Roots.contains(&R) || Wrappers.contains(&R);
  }
  /// Whether to follow one more call from the host. The calls to each routine
  /// are limited, which keeps the work linear in the number of kernels.
  bool admits(const Routine &Callee);

  ArrayRef<const Kernel *> launchedBy(const Expr &Launcher) const;
  /// The kernel of the loop macro whose own body holds \p Loc, or null.
  const Kernel *loopMacroAt(SourceLocation Loc) const;

  llvm::DenseSet<const Routine *> Entered;
  /// How many traces each kernel has.
  llvm::DenseMap<const Routine *, unsigned> Traced;
  /// The kernels and host functions that were too long to run to their end.
  llvm::SetVector<const Routine *> CutShort;

private:
  Unit &U;
  llvm::SetVector<const Routine *> Roots;
  llvm::DenseSet<const Routine *> Wrappers;
  llvm::DenseMap<const Routine *, unsigned> Visits;
  llvm::DenseMap<const Expr *, SmallVector<const Kernel *, 1>> ByLauncher;
  llvm::DenseMap<SourceLocation, const Kernel *> ByLoopMacro;
};

} // namespace clang::tidy::gpu::indices
