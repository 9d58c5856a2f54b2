// Conditions that keep code from running where it would be wrong.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// Whether a test of the side, or of the build, decides if \p At runs.
bool isGuardedBySide(Unit &U, Site At);

/// Whether an `if constexpr` that a GPU build may decide otherwise encloses it.
/// The instantiation then lacks the branch that such a build takes.
bool isChosenBySide(Unit &U, Site At);

/// As `SerialTag` and `HOST_LOOP` do.
bool soundsLikeHost(StringRef Name);

} // namespace clang::tidy::gpu
