// Compares the accesses of each launch, two threads at a time.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/analysis/indices/races/Race.h"

namespace clang::tidy::gpu::indices {

/// Found once for all checks. Tells the ledger of each kernel.
const Races &racesOf(Analysis &A);

} // namespace clang::tidy::gpu::indices
