// Code that another build or instantiation has in the place of an access.
#pragma once

#include "checks/analysis/indices/state/Run.h"

namespace clang::tidy::gpu::indices {

/// As in `if (Shared) atomicAdd(&n[0], 1); else ++n[0];`, or the same by `#if`:
/// whoever picks the plain update knows that it is safe.
bool hasAtomicAlternative(Unit &U, const Event &Access);

/// Whether an `#if` in the functions of these events names a barrier.
bool mayHideBarrier(Unit &U, const Event &A, const Event &B);

} // namespace clang::tidy::gpu::indices
