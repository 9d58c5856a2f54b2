// Whether a GPU build makes an access to the other side's memory, going also by
// who calls its function.
#pragma once

#include "checks/analysis/bugs/WrongMemory.h"
#include "checks/analysis/build/Reach.h"

namespace clang::tidy::gpu {

Reach whetherItHappens(Analysis &A, const WrongMemory &Wrong, Site Access);

/// Whether a flag or a mode decides on the access, or on its kernel's launch.
bool dependsOnFlag(Analysis &A, Site Access, Space Side);

/// Whether every call of its function makes the access, so that any one
/// caller's memory gets there.
bool happensForEveryCaller(Analysis &A, Site Access, Space Side);

/// The cells that tell if another file calls host code after a choice of side.
SmallVector<Elsewhere, 1> guardsElsewhere(Analysis &A, const Routine &In,
                                          Space Side);

} // namespace clang::tidy::gpu
