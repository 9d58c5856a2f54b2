// Lets a kernel capture by copy what it captures by reference and only reads.
#pragma once

#include "checks/fixes/hoisting/HoistPlan.h"

namespace clang::tidy::gpu {

/// \p Plan holds the kernel's other fixes, whose uses need no capture.
std::optional<Refusal>
objectionToCopiedCaptures(Analysis &A, const HoistPlan &Plan,
                          ArrayRef<const Routine *> Versions);

/// For a capture list that starts with `&`, this is all that it needs.
std::vector<FixItHint> copyCaptures(Unit &U, const HoistPlan &Plan);

} // namespace clang::tidy::gpu
