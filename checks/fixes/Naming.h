// Names for new locals.
#pragma once

#include "checks/fixes/Slot.h"

namespace clang::tidy::gpu {

/// Best first: `m_mass` and `mass_` suggest `mass`, and `getSize` `size`.
SmallVector<std::string, 4> suggestNames(ArrayRef<const NamedDecl *> Chain);

/// The spellings of \p Name in \p Text that a local of that name would capture:
/// not those after `.`, `->` or `::`.
SmallVector<Span, 4> plainSpellingsOf(Unit &U, StringRef Name, Span Text);

/// Whether the routine, or one in it, has a parameter or a local of that name.
bool isDeclaredWithin(Unit &U, const Routine &R, StringRef Name);

/// Whether a new local of that name in \p Function would hide nothing and clash
/// with nothing, in any build.
bool isFreshName(Unit &U, StringRef Name, const Routine &Function);

/// Whether a local with \p Member's own name, before the statement at \p Place,
/// would capture nothing but that statement's uses of the member.
bool mayShadow(Unit &U, const NamedDecl &Member, const Routine &Kernel,
               const Slot &Place);

/// Whether the compile command makes an error of a local that hides a member.
bool forbidsShadowing(Unit &U);

/// Whether such a local would capture a name after the statement, unless braces
/// end its scope.
bool wouldHideLater(Unit &U, StringRef Name, const Slot &Place);

} // namespace clang::tidy::gpu
