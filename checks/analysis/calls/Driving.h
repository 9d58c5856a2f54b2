// Which host code may launch, copy or wait.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// Whether a call may launch, copy or wait in a GPU build, or runs code that is
/// not seen and could.
bool mayDriveDevice(Unit &U, const Call &C);
bool mayDriveDevice(Unit &U, const FunctionDecl &Function);

/// The same for the user's destructors and deleters that the end of such an
/// object runs, also those of its parts and of what it holds.
bool destructionMayDrive(Unit &U, QualType Type);

} // namespace clang::tidy::gpu
