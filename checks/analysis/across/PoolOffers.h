// Tells the other files where a pooled container, such as AMReX's fab, may get
// memory that the device cannot reach.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

void offerPools(Analysis &A, const Routine &R);

} // namespace clang::tidy::gpu
