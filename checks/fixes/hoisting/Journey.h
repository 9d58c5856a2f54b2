// All that runs from the place of a kernel's copies to its last launch.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/fixes/Slot.h"
#include "llvm/ADT/StringSet.h"

namespace clang::tidy::gpu {

struct Journey {
  struct Step {
    const Stmt *Code;
    const Routine *In;
  };

  /// In the kernel's own function, and in each wrapper that it passes through.
  SmallVector<Step> Steps;
  /// The same as written, with what this parse skipped.
  SmallVector<Span> Text;
  /// The calls that are handed the kernel, or that run it.
  llvm::DenseSet<const Expr *> Carriers;
  /// The parameters through which unseen text runs it.
  llvm::StringSet<> Holders;
  /// A variable keeps the kernel, and so the copies, to the end of the block.
  bool IsHeld = false;
};

/// Refuses unless every use of the kernel leads to a launch that runs it at
/// once.
OrRefusal<Journey> followKernel(Analysis &A, const Routine &Kernel,
                                const Slot &Start);

} // namespace clang::tidy::gpu
