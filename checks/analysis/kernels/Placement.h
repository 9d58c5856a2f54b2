// Where a call to a launcher runs its kernel in a GPU build.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

struct Placement {
  /// Host, Device or Unknown; None for a range inside a kernel.
  Space Side = Space::None;
  /// A switch picks the side when the program runs.
  bool IsConditional = false;
};

/// \p Callers are the calls through which the kernel reached the launch.
Placement placeLaunch(Unit &U, const Call &Launch, unsigned KernelIndex,
                      const CXXRecordDecl *Functor,
                      ArrayRef<const Call *> Callers);

Placement placeLoopMacro(Unit &U, const MacroCall &Loop);

} // namespace clang::tidy::gpu
