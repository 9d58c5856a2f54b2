// Inserts declarations and braces in the file's own style.
#pragma once

#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

/// One per line if \p Statement opens its line, else all on that line.
FixItHint insertBefore(Unit &U, Span Statement,
                       ArrayRef<std::string> Declarations);

/// The opening edit, then the closing one.
std::array<FixItHint, 2> addBraces(Unit &U, Span Statements);

} // namespace clang::tidy::gpu
