// Where the copies for one kernel go.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/fixes/Refusal.h"
#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

struct Slot {
  /// The routine that the copies become locals of.
  const Routine *In = nullptr;
  /// The statement that makes the kernel. The copies go right before it.
  Span Statement;
  /// From the copies to the last launch of the kernel.
  Span UntilLaunch;
  /// From the copies to the end of their scope.
  Span Scope;
  /// The statements that need new braces around them, if any do.
  std::optional<Span> Braced;
};

OrRefusal<Slot> findSlot(Analysis &A, const Kernel &K);

} // namespace clang::tidy::gpu
