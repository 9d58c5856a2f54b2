// Which code is worth interpreting: the kernels, and what leads to a launch.
#pragma once

#include "checks/analysis/kernels/Sides.h"
#include "llvm/ADT/SetVector.h"

namespace clang::tidy::gpu::indices {

inline constexpr char TooLong[] =
    "it is too long for its indices to be followed";
inline constexpr char TooManyInstances[] =
    "only 256 of its instantiations are followed";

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
  /// Whether to run this instantiation of a kernel. Each costs a megabyte or
  /// so.
  bool admitsInstance(const Routine &Body);

  ArrayRef<const Kernel *> launchedBy(const Expr &Launcher) const;
  /// The kernel of the loop macro whose own body holds \p Loc, or null.
  const Kernel *loopMacroAt(SourceLocation Loc) const;

  llvm::DenseSet<const Routine *> Entered;
  /// How many traces each kernel has.
  llvm::DenseMap<const Routine *, unsigned> Traced;
  /// The kernels and host functions that were not run to their end, and why.
  llvm::MapVector<const Routine *, const char *> CutShort;

private:
  Unit &U;
  llvm::SetVector<const Routine *> Roots;
  llvm::DenseSet<const Routine *> Wrappers;
  llvm::DenseMap<const Routine *, unsigned> Visits;
  llvm::DenseMap<SourceLocation, llvm::DenseSet<const Routine *>> Instances;
  llvm::DenseMap<const Expr *, SmallVector<const Kernel *, 1>> ByLauncher;
  llvm::DenseMap<SourceLocation, const Kernel *> ByLoopMacro;
};

} // namespace clang::tidy::gpu::indices
