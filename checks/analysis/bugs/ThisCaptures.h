// Kernels that reach their object through the host's 'this'.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

struct ThisUse {
  /// The member access, or 'this' itself.
  Site At;
  SourceLocation Loc;
  /// Null where the object is used as a whole.
  const NamedDecl *Member = nullptr;
  /// False where GPU builds leave the use out, or the member is not known yet.
  bool Faults = true;
};

struct ThisCapture {
  /// The same source kernel in each instantiation.
  SmallVector<const Kernel *, 1> Instances;
  /// The faulting uses of the first instance, in source order.
  SmallVector<ThisUse, 4> Uses;
  Proviso Depends;

  const Kernel &kernel() const { return *Instances.front(); }
};

std::vector<ThisCapture> findThisCaptures(Analysis &A);

/// In source order, nested lambdas included.
SmallVector<ThisUse, 4> thisUsesOf(Unit &U, const Routine &Closure);

/// Whether 'this' in the kernel would be an address that the device cannot
/// read.
bool holdsHostThis(Analysis &A, const Routine &Closure);

} // namespace clang::tidy::gpu
