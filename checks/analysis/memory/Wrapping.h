// Views that are laid over memory from elsewhere, whatever their types claim.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// Also by way of a container: `views.emplace_back(data, n)`.
bool makesView(Unit &U, const Call &C);

/// What holds the address that a library's call lays a view over, as in
/// `View<double *>(values, 4)` and `view.assign_data(values)`; else null.
const Expr *memoryWrappedBy(Unit &U, const Call &C);

/// Whether the type says that its view owns no memory.
bool isUnmanaged(Unit &U, QualType Type);

/// Characters name a view, unless it is one of bytes: `View<char *> v(raw, n)`.
bool isLabel(const Expr &First, QualType View);

} // namespace clang::tidy::gpu
