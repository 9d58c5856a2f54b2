// A queue that works on ordinary host memory, as SYCL's does, runs its commands
// at times that the host's code does not show.
#pragma once

#include "checks/fixes/Overlap.h"

namespace clang::tidy::gpu {

/// Where such a queue may get to write to any of \p Reads, as after
/// `queue.memcpy(&m_dt, found, 8);`. Invalid if it cannot.
SourceLocation findQueuedWrite(Unit &U, const ReadSet &Reads);

} // namespace clang::tidy::gpu
