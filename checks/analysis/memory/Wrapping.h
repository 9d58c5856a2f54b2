// Views that are laid over memory from elsewhere, whatever their types claim.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// Also by way of a container: `views.emplace_back(data, n)`.
bool makesView(Unit &U, const Call &C);

/// The pointer, array or span that a library's call lays a view over, as in
/// `View<double *>(values, 4)`; else null.
const Expr *memoryWrappedBy(Unit &U, const Call &C);

} // namespace clang::tidy::gpu
