// Writes down what other files may want to know of this one.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

/// Adds the facts of the file's own code.
void offerOwnCode(Analysis &A);

/// Adds what this file stores in the fields and globals that its facts and
/// inquiries have come to name, and the overriders that they are about, if only
/// in code that it does not run.
void offerWhatIsRead(Analysis &A);

} // namespace clang::tidy::gpu
