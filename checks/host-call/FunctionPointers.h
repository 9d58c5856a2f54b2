// Calls in device code through a pointer to the host's version of a function.
// Each side has its own, and a name gives that of the side which evaluates it.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

struct HostPointerCall {
  const Call *At;
  /// Where the address is taken, and of what: null for a lambda.
  SourceLocation Taken;
  const FunctionDecl *Function;
  /// Otherwise device code took it, of a function that only the host has.
  bool TakenOnHost;
};

std::vector<HostPointerCall> findHostPointerCalls(Analysis &A);

} // namespace clang::tidy::gpu
