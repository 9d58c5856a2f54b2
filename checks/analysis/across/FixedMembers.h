// Writes down what constructors make true of each object, and which members
// anything else may change.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

/// For a use of a member.
void offerChangeAt(Analysis &A, Site At);

/// The extents that are equal to an integer member.
void offerExtents(Analysis &A);

} // namespace clang::tidy::gpu
