// A new marker or a `static` also holds for the sources of other builds. They
// are searched as text, which needs none of their flags and skips no #if.
#pragma once

#include "checks/analysis/program/Unit.h"
#include "checks/fixes/Refusal.h"

namespace clang::tidy::gpu {

/// If a header declares the function, and a file that this parse did not read
/// defines, specialises or befriends one of its name, or may do so under an
/// #if.
std::optional<Refusal>
objectionToOtherDefinitions(Unit &U, const FunctionDecl &Function);

/// Whether another file may include this source, or spell the class out again
/// and link to the method.
bool mayServeOtherSource(Unit &U, const CXXMethodDecl &Method);

} // namespace clang::tidy::gpu
