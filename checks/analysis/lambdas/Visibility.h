// Which members and types the code that nvcc generates for a lambda can name.
#pragma once

#include "checks/analysis/lambdas/Restriction.h"
#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

/// The first declaration of what the user wrote, for an instantiation too.
const NamedDecl &writtenDeclarationOf(const NamedDecl &Named);

/// Whether it is a private or protected member, in a GPU build too.
bool isHiddenMember(Unit &U, const NamedDecl &Member);

/// Whether no build gives the lambda a marker.
bool isSurelyUnmarked(Unit &U, const LambdaExpr &Lambda);

/// Looks through pointers, arrays, function types and template arguments.
std::optional<Unnameable> findUnnameable(Unit &U, QualType Type);
std::optional<Unnameable> findUnnameable(Unit &U,
                                         ArrayRef<TemplateArgument> Arguments);

} // namespace clang::tidy::gpu
