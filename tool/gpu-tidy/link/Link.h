// The step after the parses: it answers what each file could not.
#pragma once

#include "tool/gpu-tidy/run/branches/Variants.h"

namespace clang::tidy::gpu {

/// Settles the results of \p Finished, after it has parsed whichever other
/// files they need. It returns the findings and verdicts that files make
/// together; for a shard, what is left to link when the shards are merged.
Expected<Results> link(MutableArrayRef<FinishedJob> Finished,
                       const Selection &Selected, Configurations &Configured,
                       const Options &Given, Runner &Parses);

} // namespace clang::tidy::gpu
