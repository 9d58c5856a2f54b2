// What a worker does: parse shared headers, a file, or one after the other.
#pragma once

#include "tool/gpu-tidy/run/Cache.h"
#include "tool/gpu-tidy/run/sharing/Plan.h"

namespace clang::tidy::gpu {

/// A worker's output is one of these and the packed results.
constexpr char ParsedAlone = 'a';
constexpr char ParsedAfterHeaders = 'h';
/// Or this, and the reason why the file needs a parse of its own.
constexpr char NeedsOwnParse = 'n';
/// The same, where another order of the shared headers may do.
constexpr char NeedsOtherOrder = 'o';

/// \p Cache may be null.
[[noreturn]] void runStep(Worker &Self, ArrayRef<Step> Steps,
                          const ResultCache *Cache);

} // namespace clang::tidy::gpu
