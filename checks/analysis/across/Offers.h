// Writes down what other files may want to know of this one.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

/// Adds the facts of the file's own code.
void offerOwnCode(Analysis &A);

/// Adds what this file stores in the fields and globals that its facts and
/// inquiries have come to name, if only in code that it does not run.
void offerStoresRead(Analysis &A);

} // namespace clang::tidy::gpu
