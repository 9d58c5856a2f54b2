// Classes that keep a view and its mirror as members.
#pragma once

#include "checks/analysis/memory/Elsewhere.h"

namespace clang::tidy::gpu {

struct MemberMirror {
  const FieldDecl *View;
  const FieldDecl *Mirror;
  const Call *Maker;
  const Expr *ViewArgument;
};

/// The pair that the call makes, as in `m_host = create_mirror_view(m_view)`.
std::optional<MemberMirror> memberMirrorMadeBy(Unit &U, const Call &Maker);

/// Of a user's field that is a library's view; None for any other.
Space spaceOfViewMember(Unit &U, const FieldDecl *Field, const Routine *In);

/// The fields beside \p Field that by their types may be its mirror, or its
/// view.
ArrayRef<const FieldDecl *> counterpartsOf(Unit &U, const FieldDecl &Field);

/// Proved if some file makes the one as the mirror of the other.
Elsewhere mirroringOf(const FieldDecl &Mirror, const FieldDecl &View);

/// The library's call that copies between the mirror and its view, or nothing.
StringRef refreshOfMirror(Unit &U, const FieldDecl &Mirror);

/// The call that reads or writes an element of the view \p Named, or null.
const Call *elementAccessOf(Unit &U, Site Named);

} // namespace clang::tidy::gpu
