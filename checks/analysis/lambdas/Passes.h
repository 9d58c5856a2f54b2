// nvcc compiles a file once for the host and once for the device, and both
// passes must agree on what a lambda captures.
#pragma once

#include "checks/analysis/lambdas/Mentions.h"
#include "checks/analysis/lambdas/Restriction.h"

namespace clang::tidy::gpu {

/// A variable, or 'this', that only one pass sees the lambda use.
std::optional<Restriction> findPassDifference(Unit &U, const Routine &Closure,
                                              ArrayRef<Mention> Mentions);

} // namespace clang::tidy::gpu
