// Directives such as `#pragma omp target` move code to the device, and give
// pointers other values, in ways that are not followed.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// The first one in the function around \p R; invalid if there is none.
SourceLocation offloadDirectiveAround(Unit &U, const Routine &R);

} // namespace clang::tidy::gpu
