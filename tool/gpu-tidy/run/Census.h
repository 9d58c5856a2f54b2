// Counts the kernels that a parse saw, and finds those in text that it did not.
#pragma once

#include "checks/analysis/Analysis.h"
#include "tool/gpu-tidy/Results.h"

namespace clang::tidy::gpu {

void countKernels(Analysis &A, ArrayRef<SourceRange> Skipped, Results &Into);

/// Those of \p Files that spell a kernel; none is preprocessed.
std::set<std::string> filesWithKernels(ArrayRef<std::string> Files,
                                       const Libraries &Known);

} // namespace clang::tidy::gpu
