// Uses of memory that queued work may not have finished with.
#pragma once

#include "checks/analysis/flow/Paths.h"

namespace clang::tidy::gpu::flow {

/// Its cause is an access that queued work makes.
struct Conflict : Meeting {
  enum class Kind : uint8_t {
    /// The host reads or writes managed or pinned memory.
    HostAccess,
    /// A library that knows of no queue, such as MPI, is given it.
    Transfer,
    /// Work that is not ordered after the cause uses it.
    OtherQueue,
    /// The host overwrites the source of a copy.
    Refill,
    Release,
  };

  Kind Is;
};

/// They are found once, for all checks.
ArrayRef<Conflict> conflictsOf(Analysis &A);

} // namespace clang::tidy::gpu::flow
