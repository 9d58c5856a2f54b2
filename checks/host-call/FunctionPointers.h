// Calls in device code through a pointer to the host's version of a function.
// Each side has its own, and a name gives that of the side which evaluates it.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

struct HostPointerCall {
  const Call *At;
  /// If the device took the address, it is of a function that only the host
  /// has.
  Origin Code;
  Proviso Depends;
};

std::vector<HostPointerCall> findHostPointerCalls(Analysis &A);

} // namespace clang::tidy::gpu
