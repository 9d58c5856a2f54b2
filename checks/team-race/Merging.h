// Code that means each thread to have a value of its own, and merges them.
#pragma once

#include "checks/team-race/Ranges.h"

namespace clang::tidy::gpu {

/// Whether all threads hand on the value at \p Value so that none is lost: to
/// an atomic, a team collective, the kernel's reduction or a slot of their own.
bool isMergedAcrossThreads(Unit &U, const TeamRanges &Ranges,
                           const TeamRange &Range, Site Value);

/// As a seed from `team_rank()` does, or an offset from `team_scan(count)`.
bool startsPerThread(Unit &U, const TeamRanges &Ranges, const TeamRange &Range,
                     const VarDecl &Local);

} // namespace clang::tidy::gpu
