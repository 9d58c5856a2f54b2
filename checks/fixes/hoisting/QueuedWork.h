// Work that the host has handed to a queue, and that may write to its memory
// after a copy is taken.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// Whether the call may still be at work on ordinary host memory when its
/// statement is over, as `queue.memcpy(&m_dt, found, 8);` may.
bool staysQueued(Unit &U, const Call &C);

/// All such calls in the file.
ArrayRef<const Call *> queuedCalls(Unit &U);

} // namespace clang::tidy::gpu
