// Findings in clang-tidy's form, with their source and fixes.
#pragma once

#include "tool/gpu-tidy/Results.h"

namespace clang::tidy::gpu {

std::string renderText(const Results &Found, bool InColor);

} // namespace clang::tidy::gpu
