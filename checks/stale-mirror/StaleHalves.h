// Objects with a host and a device copy, of which one is used while the other
// holds newer data.
#pragma once

#include "checks/analysis/flow/Paths.h"

namespace clang::tidy::gpu {

/// Its object is the stale half.
struct StaleHalf : flow::Meeting {
  /// The write was not declared, so that no sync copies it.
  bool IsUnmarked = false;
  /// The last call before the use that asked for the stale half, and got no
  /// copy; or null.
  const flow::Event *Request = nullptr;
};

std::vector<StaleHalf> findStaleHalves(Analysis &A);

} // namespace clang::tidy::gpu
