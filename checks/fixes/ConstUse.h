// Whether a use of a member would do the same with a const copy.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

/// The parent, past parentheses and implicit casts.
const Stmt *userOf(Unit &U, Site At);

/// Null if it would; else it completes "the kernel ... 'member'".
const char *objectionToUse(Analysis &A, Site Member);

} // namespace clang::tidy::gpu
