// Unmarked operators of the user's types that a library's reduction or sort
// calls on the device.
#pragma once

#include "checks/analysis/bugs/HostCalls.h"

namespace clang::tidy::gpu {

std::vector<HostCall> findHostValueOperators(Analysis &A);

} // namespace clang::tidy::gpu
