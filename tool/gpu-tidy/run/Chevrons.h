// Visual Studio formats a launch as `k << <1, 32 >> > (x)`, which nvcc takes
// and Clang does not.
#pragma once

#include "clang/Basic/LLVM.h"
#include <optional>
#include <string>

namespace clang::tidy::gpu {

/// Of the same length, so that places and fixes hold for the file itself. Empty
/// if the text has no such launch.
std::optional<std::string> withJoinedChevrons(StringRef Text);

/// The hash that a parse of a file with this text gives to its edits.
std::string hashAsParsed(StringRef Text);

} // namespace clang::tidy::gpu
