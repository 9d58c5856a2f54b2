// Classes that keep a view and its mirror as members.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

struct MemberMirror {
  const FieldDecl *View;
  const FieldDecl *Mirror;
  const Call *Maker;
  const Expr *ViewArgument;
};

/// The pair that the call makes, as in `m_host = create_mirror_view(m_view)`.
std::optional<MemberMirror> memberMirrorMadeBy(Unit &U, const Call &Maker);

/// The call that reads or writes an element of the view \p Named, or null.
const Call *elementAccessOf(Unit &U, Site Named);

} // namespace clang::tidy::gpu
