// Names for new locals.
#pragma once

#include "checks/fixes/Span.h"

namespace clang::tidy::gpu {

/// Best first: `m_mass` and `mass_` suggest `mass`, and `getSize` `size`.
SmallVector<std::string, 4> suggestNames(ArrayRef<const NamedDecl *> Chain);

/// The spellings of \p Name in \p Text that a local of that name would capture:
/// not those after `.`, `->` or `::`.
SmallVector<Span, 4> plainSpellingsOf(Unit &U, StringRef Name, Span Text);

/// Whether the token at \p Offset is the operand of a decltype.
bool isInDecltype(Unit &U, FileID File, unsigned Offset);

/// Whether \p Name is a keyword, a macro, a global variable, or a parameter or
/// local anywhere in \p Function.
bool isDeclaredName(Unit &U, StringRef Name, const Routine &Function);

/// Whether the body of a macro that is used in \p Text names a member or global
/// \p Name without a qualifier.
bool isNamedByMacro(Unit &U, StringRef Name, const Routine &Function,
                    Span Text);

} // namespace clang::tidy::gpu
