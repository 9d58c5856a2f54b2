// A marker on a header's function holds in every file that reads the header. A
// parse of the fixed text shows what a GPU's compiler would reject in each.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/fixes/Refusal.h"

namespace clang::tidy::gpu {

/// \p IsNewlyMarked is given a declaration from its start to its name.
std::vector<Refusal>
objectionsToMarkers(Analysis &A,
                    llvm::function_ref<bool(SourceRange)> IsNewlyMarked);

} // namespace clang::tidy::gpu
