// The functions that one marker reaches: all that come of the same template,
// by instantiation or by explicit specialisation.
#pragma once

#include "checks/analysis/program/Unit.h"
#include "checks/fixes/Refusal.h"

namespace clang::tidy::gpu {

/// As it is written; the function itself if it comes of no template.
const FunctionDecl &primaryOf(const FunctionDecl &Function);

/// Those that this file declares, with or without a body.
SmallVector<const FunctionDecl *>
functionsMadeFrom(Unit &U, const FunctionDecl &Primary);

bool isExplicitSpecialization(const FunctionDecl &Function);

/// Its own declarations as they are written; none for an instantiation.
SmallVector<const FunctionDecl *, 4>
declarationsToMark(const FunctionDecl &Function);

/// What bars the template's marker, whatever the body of \p Made does.
std::optional<Refusal> objectionToInstance(const FunctionDecl &Made);

/// For the declarations and instantiations that this parse cannot list.
std::optional<Refusal> objectionToUnseenKin(Unit &U,
                                            const FunctionDecl &Primary);

/// As they are written outside system headers, friends included.
void forEachFunction(Unit &U, const DeclContext &Scope,
                     llvm::function_ref<void(const FunctionDecl &)> Visit);

} // namespace clang::tidy::gpu
