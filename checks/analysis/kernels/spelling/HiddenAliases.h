// What an alias stands for in the branch of an #if that this parse skipped.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// Whether a GPU build declares the alias as a plain name of a device space.
bool isDeviceSpaceOnGpu(Unit &U, const NamedDecl &Alias);

} // namespace clang::tidy::gpu
