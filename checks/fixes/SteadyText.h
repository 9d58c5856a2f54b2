// A fix is proved on this parse, so it holds for another build only if the
// words that it rests on mean the same there. They may differ in a number, in
// the precision, in a marker or in a check that is switched off, and in nothing
// else.
#pragma once

#include "checks/fixes/Refusal.h"
#include "checks/fixes/Slot.h"

namespace clang::tidy::gpu {

/// For a kernel's statement, and those after it up to \p LastLaunch.
std::optional<Refusal> objectionToWords(Unit &U, const Routine &Kernel,
                                        const Slot &Place,
                                        SourceLocation LastLaunch);

/// For a function's head and body.
std::optional<Refusal> objectionToWords(Unit &U, const Routine &Function);

} // namespace clang::tidy::gpu
