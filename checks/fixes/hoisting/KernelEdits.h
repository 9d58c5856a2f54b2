// Rewrites a kernel to use the locals: every spelling, and the capture lists.
#pragma once

#include "checks/fixes/hoisting/HoistPlan.h"

namespace clang::tidy::gpu {

/// \p Names holds the local for each of the plan's hoists.
std::vector<FixItHint> rewriteKernel(Unit &U, const HoistPlan &Plan,
                                     ArrayRef<std::string> Names);

} // namespace clang::tidy::gpu
