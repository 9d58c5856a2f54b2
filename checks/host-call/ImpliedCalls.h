// Host functions that device code calls without naming them: from a default
// member initialiser, an implicit constructor, `new` or `delete`.
#pragma once

#include "checks/analysis/bugs/HostCalls.h"

namespace clang::tidy::gpu {

std::vector<HostCall> findImpliedHostCalls(Analysis &A);

} // namespace clang::tidy::gpu
