// Whether a timeline uses a view or its mirror while the other holds newer
// data.
#pragma once

#include "checks/analysis/flow/Paths.h"

namespace clang::tidy::gpu {

constexpr const char *InArray = "the pairs in an array are not told apart";

/// The uses of the mirror, or else of the view, that are surely stale; the
/// earliest comes first. The cause is a write; or the making of the mirror, if
/// the view is filled elsewhere.
std::vector<flow::Meeting> findStaleUses(Analysis &A,
                                         const flow::Timeline &Line,
                                         const flow::MirrorPair &Pair,
                                         bool OfMirror);

/// A write to a local mirror that nothing reads or copies before it dies, while
/// its view lives on.
std::optional<flow::Meeting> findDroppedWrite(Analysis &A,
                                              const flow::Timeline &Line,
                                              const flow::MirrorPair &Pair);

} // namespace clang::tidy::gpu
