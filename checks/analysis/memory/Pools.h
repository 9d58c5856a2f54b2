// Containers whose memory comes from a pool that is picked when they are made.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// The space of the pool that \p Container gets its memory from, or \p Default
/// if it names none. Unknown unless it is a local that stays in that pool.
Space spaceOfPool(Unit &U, const Expr *Container, Space Default);

/// The functions that give a pool of host memory for such containers, as
/// `The_Cpu_Arena` does.
SmallVector<const FunctionDecl *, 1> hostPools(Unit &U);

} // namespace clang::tidy::gpu
