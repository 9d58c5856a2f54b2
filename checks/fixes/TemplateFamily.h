// The functions that one marker reaches: all that come of the same template,
// by instantiation or by explicit specialisation.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// As it is written; the function itself if it comes of no template.
const FunctionDecl &primaryOf(const FunctionDecl &Function);

/// Those that this file declares, with or without a body.
SmallVector<const FunctionDecl *>
functionsMadeFrom(Unit &U, const FunctionDecl &Primary);

/// `Model::gamma` in a header's template may be a host variable in another
/// file's instantiation. Invalid if there is no such name.
SourceLocation findOpenName(Unit &U, const FunctionDecl &Primary);

} // namespace clang::tidy::gpu
