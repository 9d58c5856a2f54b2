// Mirrors and views that are used while the other holds newer data.
#pragma once

#include "checks/analysis/flow/Paths.h"

namespace clang::tidy::gpu {

/// Its object is the stale one of the two.
struct StaleMirror : flow::Meeting {
  enum class Kind : uint8_t {
    Read,
    /// The use is a copy between the two that goes the wrong way.
    ReversedCopy,
    /// The use is the end of a mirror that was never copied back.
    Dropped,
  };

  Kind Is;
  flow::MirrorPair Pair;

  bool isMirrorStale() const { return Object == Pair.Mirror; }
};

std::vector<StaleMirror> findStaleMirrors(Analysis &A);

} // namespace clang::tidy::gpu
