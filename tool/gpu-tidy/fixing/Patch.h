// The fixes as a unified diff, for `git apply` and `patch -p1`.
#pragma once

#include "tool/gpu-tidy/fixing/Apply.h"

namespace clang::tidy::gpu {

/// Files are named relative to \p Root.
std::string renderPatch(const Fixed &Made, StringRef Root);

} // namespace clang::tidy::gpu
