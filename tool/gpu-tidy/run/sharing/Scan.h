// Preprocesses directives alone, at a hundredth of the cost of a parse.
#pragma once

#include "tool/gpu-tidy/run/Job.h"
#include "tool/gpu-tidy/run/Workers.h"

namespace clang::tidy::gpu {

/// Fills in Scanned where it is empty. Its Touched lists those of \p Watched
/// that the file reads; for a deleted one, that it includes one of that name.
llvm::Error scan(ArrayRef<Job *> Jobs, ArrayRef<std::string> Watched,
                 const WorkerLimits &Limits);

} // namespace clang::tidy::gpu
