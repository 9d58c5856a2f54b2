// Classes and callees that the compiler works out, and that no one names: a
// template's argument, a `decltype`, a specialisation, an overload. A switch
// can reach those by too many routes to follow, so any switch is taken to.
#pragma once

#include "checks/fixes/Overlap.h"
#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

/// A view is a view, however it is found.
bool isComputedClass(Unit &U, QualType Type);

/// The first of \p Reads that is or holds one; else null.
const ValueDecl *firstComputed(Unit &U, const ReadSet &Reads);

/// Whether its type is a template argument, and skipped text names the
/// template.
bool mayBeGivenOtherType(Unit &U, const FieldDecl &Field);

/// The first of \p Reads that a header's template has from a base which is a
/// template argument; else null. Another file may give any kind of member
/// there.
const ValueDecl *firstFromArgumentBase(Unit &U, const Routine &Outermost,
                                       const ReadSet &Reads);

/// The first of \p Reads whose type a header's template is given; else null.
const ValueDecl *firstOfArgumentType(Unit &U, const Routine &Outermost,
                                     const ReadSet &Reads);

/// Whether the types of the arguments pick it among the project's functions.
bool isPickedByArguments(Unit &U, const Call &C);

/// A call such as `Policy::apply(m_dt)` or `hook(m_dt)` within \p Text of a
/// template; else invalid.
SourceLocation findPolicyCall(Unit &U, const Routine &Template, Span Text);

/// Whether another file or build may give the routine other template arguments.
/// In an audit, the other files judge their own instantiations.
bool mayHaveOtherArguments(Unit &U, const Routine &Outermost,
                           bool OthersAreJudged);

} // namespace clang::tidy::gpu
