// Whether a function would still suit the device with what another build puts
// in its text, or behind its constants.
#pragma once

#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

/// Whether every build gives the global a value while it compiles.
bool isConstantInEveryBuild(Unit &U, const VarDecl &Global);

/// Whether each global that \p Value names is one of those.
bool namesOnlyConstants(Unit &U, const Expr &Value);

/// Whether no build makes it an array of variable length.
bool hasConstantExtents(Unit &U, const TypeSourceInfo *Written);

/// Another build has a variable in the place of the macro, or the enumerator.
bool namesMacroThatMayVary(Unit &U, Span Text);
bool isEnumeratorThatMayVary(Unit &U, const Stmt &S);

/// Whether another build may give the project's class more that an object of it
/// runs, such as a field with an initialiser.
bool hasOtherParts(Unit &U, const CXXRecordDecl &Class);

/// As `MFEM_ASSERT` does, in a build that has it on.
bool assertsOnHost(Unit &U, Span Text);

/// Text that was not parsed may only compute with numbers. Gives the first that
/// does more, or an invalid location.
SourceLocation findUnfitUnseenText(Unit &U, const Routine &Function);

} // namespace clang::tidy::gpu
