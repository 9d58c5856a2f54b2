// Findings and fixes in the YAML of clang-tidy's --export-fixes.
#pragma once

#include "tool/gpu-tidy/Results.h"

namespace clang::tidy::gpu {

std::string renderReplacements(const Results &Found);

} // namespace clang::tidy::gpu
