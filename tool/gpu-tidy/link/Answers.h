// Turns the linker's answers into findings and verdicts.
#pragma once

#include "checks/analysis/facts/Linker.h"
#include "tool/gpu-tidy/Results.h"

namespace clang::tidy::gpu {

/// In an order that does not depend on how the files came together.
Linker linkerOf(ArrayRef<const FileFacts *> Files);

/// Takes from \p Found, the results of the same parse, the findings and the
/// fixes that other files speak against.
void withdrawContradicted(Linker &Linked, const Linkable &Own, Results &Found);

/// Adds the findings that other files bring, and the verdicts that they settle.
/// The new messages have no excerpts yet.
void addAnswers(Linker &Linked, const Linkable &Own, Results &Into);

/// Links what merged shards have left open.
void linkShards(Results &Whole);

} // namespace clang::tidy::gpu
