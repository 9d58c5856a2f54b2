// How much of an allocation a copy between pointers covers.
#pragma once

#include "checks/analysis/flow/Paths.h"

namespace clang::tidy::gpu::flow {

/// False if the cause is a copy that may end before the element which the use
/// accesses, as `copy(p, n)` does before `p[n]`.
bool isWithinCopy(Unit &U, const Meeting &M);

} // namespace clang::tidy::gpu::flow
