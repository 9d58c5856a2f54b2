// Runs host code symbolically into the kernels that it launches.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/analysis/indices/state/Run.h"

namespace clang::tidy::gpu::indices {

/// Each kernel is entered at least once. A run ends after its visit.
void forEachRun(Analysis &A, llvm::function_ref<void(Run &)> Visit);

} // namespace clang::tidy::gpu::indices
