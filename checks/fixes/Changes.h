// Whether a member can change while some code runs.
#pragma once

#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

/// If so, code that cannot reach the object may still change the member.
bool goesThroughReference(ArrayRef<const FieldDecl *> Member);

/// The first thing in \p During, a part of \p Function, that may write to the
/// member at \p Member; invalid if there is none.
SourceLocation findChange(Unit &U, const Routine &Function, Span During,
                          ArrayRef<const FieldDecl *> Member);

} // namespace clang::tidy::gpu
