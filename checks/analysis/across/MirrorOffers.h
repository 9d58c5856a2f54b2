// Writes down what a file does with views and mirrors that are members, so that
// the link step can tell a mirror which no file copies.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

void offerMirrors(Analysis &A, const Routine &R);

} // namespace clang::tidy::gpu
