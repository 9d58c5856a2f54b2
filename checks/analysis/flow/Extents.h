// How much of an allocation a copy or a kernel covers.
#pragma once

#include "checks/analysis/flow/Paths.h"

namespace clang::tidy::gpu::flow {

/// False if the queued work may end before the element that the use accesses,
/// as a copy of `n` elements, or a kernel over as many, does before `p[n]`.
bool isWithinWork(Unit &U, const Meeting &M);

} // namespace clang::tidy::gpu::flow
