// The hash by which GitHub's code scanning follows an alert between commits.
#pragma once

#include "tool/gpu-tidy/Results.h"

namespace clang::tidy::gpu {

/// Sets each finding's LineHash from its file, which a merge may not have.
void addLineHashes(Results &Found);

} // namespace clang::tidy::gpu
