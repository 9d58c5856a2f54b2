// Which of the project's macros a fix can rest on, although builds define them
// differently. See SteadyText.h.
#pragma once

#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

/// The first word of \p Text that leads to any other, past those in \p Exempt;
/// else null.
const RawToken *findUnsteadyMacro(Unit &U, Span Text,
                                  ArrayRef<StringRef> Exempt);

} // namespace clang::tidy::gpu
