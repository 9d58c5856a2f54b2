// Whether code takes the elements after a pointer's own to be its neighbours.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// Where the pointer, or a copy of it in a local or a callee, goes on to the
/// next address. Invalid if that is not seen: `p[k * stride]` does not.
SourceLocation whereWalked(Unit &U, Site Pointer);

} // namespace clang::tidy::gpu
