// A build may pick a header by its include path, as with `-I problems/sod` or
// `-I problems/sedov` for `#include "prob.h"`, or generate it from a template.
#pragma once

#include "checks/analysis/program/Unit.h"
#include "checks/fixes/Refusal.h"

namespace clang::tidy::gpu {

/// Whether the place is in such a header: one that the command forces in, or
/// one of whose name the checkout has another, with other text. The first
/// call searches the checkout.
bool isInPickedHeader(Unit &U, SourceLocation Loc);
bool includesPickedHeader(Unit &U);

/// A header's twin may declare and define anything, so nothing is proved in a
/// file that includes one. The refusal is placed at \p Loc.
std::optional<Refusal> objectionToTwinHeaders(Unit &U, SourceLocation Loc);

} // namespace clang::tidy::gpu
