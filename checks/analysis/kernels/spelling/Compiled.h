// In a GPU build the spaces are different types, so no spelling is needed.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// The space of a library's view, policy or space, by its canonical type. None
/// unless this parse is of that library's GPU build.
Space compiledSpaceOf(Unit &U, QualType Type);

} // namespace clang::tidy::gpu
