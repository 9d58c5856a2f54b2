// Overloads and specialisations among which a GPU build may pick another. In a
// CPU build all spaces are one type, so a choice by space always gives the
// host's variant.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// The template that the function was made from, or the function itself.
const FunctionDecl *asWritten(const FunctionDecl *Function);

/// Its other overloads, and its namesakes in its class's other specialisations.
SmallVector<const FunctionDecl *, 4> rivalsOf(const FunctionDecl &Function);

/// Whether the space of its arguments can be why it won against a rival.
bool isPickedBySpace(Unit &U, const FunctionDecl *Function);

} // namespace clang::tidy::gpu
