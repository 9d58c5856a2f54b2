// Calls in device code that a GPU build accepts only with a certain flag.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

/// Of marked functions that another file defines: they need relocatable device
/// code.
std::vector<const Call *> findCallsIntoOtherFiles(Analysis &A);

/// Of unmarked `constexpr` functions: nvcc needs --expt-relaxed-constexpr.
std::vector<const Call *> findRelaxedConstexprCalls(Analysis &A);

} // namespace clang::tidy::gpu
