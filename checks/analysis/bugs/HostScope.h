// Which host code could get hold of device memory. A file's headers hold
// thousands of inline functions that it never reaches.
#pragma once

#include "checks/analysis/program/Unit.h"
#include "llvm/ADT/SetVector.h"

namespace clang::tidy::gpu {

/// Later code does not change it, so shared headers are read once for all
/// files.
const llvm::DenseSet<const Routine *> &routinesNamingDeviceMemory(Unit &U);

/// The file's own functions and those that name device memory, the other
/// methods of their classes, and all that these call. Lambdas are not listed.
llvm::SetVector<const Routine *> routinesNearDeviceMemory(Unit &U);

} // namespace clang::tidy::gpu
