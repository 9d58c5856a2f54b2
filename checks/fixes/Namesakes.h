// A description goes by names, and so also matches code of the project's that
// it does not speak of. A fix must read that code like any other.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// As the project's overload of `Kokkos::parallel_for`, where Kokkos is in a
/// system folder.
bool isAddedToLibrary(Unit &U, const FunctionDecl &Function);

/// That, or the project's own `round(int, int)`.
bool isNamesake(Unit &U, const FunctionDecl &Function);

/// Whether a fix may take it to reach only what it is given.
bool isLibrarys(Unit &U, const FunctionDecl &Function);

} // namespace clang::tidy::gpu
