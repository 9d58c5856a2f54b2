// Writes down which smart pointer members something may empty. A fix must hold
// in every build, so code that nothing calls or instantiates counts too.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

void offerPointerChanges(Analysis &A);

/// Does a part of that work ahead, for the routines so far.
void readPointerChanges(Unit &U);

} // namespace clang::tidy::gpu
