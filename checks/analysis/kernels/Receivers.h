// What the functions that are given a lambda tell of where it runs, when no
// launch of it is seen.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// Whether the lambda goes into a host container, or to some function together
/// with a host policy.
bool isHandedToHost(Unit &U, const Routine &Closure);

} // namespace clang::tidy::gpu
