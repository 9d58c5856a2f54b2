// Fixes until nothing more can be fixed: one bug often hides the next.
#pragma once

#include "tool/gpu-tidy/fixing/Apply.h"
#include "tool/gpu-tidy/run/Runner.h"

namespace clang::tidy::gpu {

/// Tries and takes the fixes of \p Found, all in memory, and then those of each
/// further audit. The findings that only those show join \p Found, and those of
/// \p Accepted are left alone.
Expected<Fixed> fixInRounds(std::vector<Finding> &Found,
                            ArrayRef<Finding> Accepted,
                            llvm::function_ref<Expected<Results>()> Audit,
                            Runner &Parses, Configurations &Configured,
                            const Options &Given);

} // namespace clang::tidy::gpu
