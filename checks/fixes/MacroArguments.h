// What the macros around some text do with it, in any build.
#pragma once

#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

/// Whether other text in the place of \p Text would only be evaluated instead:
/// no macro within \p Function quotes it, pastes it or gives it another role.
bool isOnlyEvaluated(Unit &U, Span Text, Span Function);

/// Whether a macro around \p Text, as another build defines it, may assign to
/// it or hand it to a function.
bool mayBeWritten(Unit &U, Span Text, Span Function);

bool usesMacro(Unit &U, Span Text);

/// Whether a new comma at \p Offset would end a macro's argument.
bool commaWouldSplit(Unit &U, unsigned Offset, Span Function);

} // namespace clang::tidy::gpu
