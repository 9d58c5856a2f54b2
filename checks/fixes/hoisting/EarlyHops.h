// Proves that the host can take a step of a chain before the launch, although
// the kernel may never have taken it.
#pragma once

#include "checks/fixes/hoisting/Subjects.h"

namespace clang::tidy::gpu {

/// \p Step is in \p Kernel, and \p Of holds the other uses of its root.
bool hostCanTake(Analysis &A, const Hop &Step, const Routine &Kernel,
                 const HoistSubject &Of);

/// What other files would have to show instead. Empty if they cannot.
std::optional<Proof> proofOfStep(Unit &U, const Hop &Step);

/// What a reference member was bound to may be gone while the kernel does not
/// read it: behind a flag, or in a launch over nothing.
bool mayReadDeadObject(Unit &U, const MemberCopy &Copy, const HoistSubject &Of);

} // namespace clang::tidy::gpu
