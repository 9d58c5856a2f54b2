#include "checks/analysis/indices/races/Alternatives.h"
#include "checks/libraries/ThreadRole.h"

namespace clang::tidy::gpu::indices {

static bool spellsRole(Unit &U, ArrayRef<RawToken> Text, ThreadRole Wanted) {
  std::string Name;
  for (const auto [Position, Word] : llvm::enumerate(Text)) {
    if (!Word.isIdentifier())
      continue;
    const bool IsQualified =
        Position > 1 && Text[Position - 1].is(tok::coloncolon);
    Name =
        IsQualified ? (Twine(Name) + "::" + Word.Text).str() : Word.Text.str();
    if (U.Name.ofText(Name).Thread == Wanted ||
        U.Macro.facts(Word.Text).Thread == Wanted)
      return true;
  }
  return false;
}

/// Whether a conditional in \p Text spells the role. Given a place, only one
/// around it counts.
static bool conditionalSpells(Unit &U, ArrayRef<RawToken> Text,
                              ThreadRole Wanted, SourceLocation Around = {}) {
  const unsigned Offset =
      Around.isValid() ? U.Sources.getFileOffset(U.Sources.getFileLoc(Around))
                       : 0;
  SmallVector<size_t, 2> Open;
  for (size_t I = 1; I < Text.size(); ++I) {
    if (!Text[I].InDirective || !Text[I - 1].is(tok::hash))
      continue;
    if (Text[I].Text.starts_with("if"))
      Open.push_back(I);
    if (Text[I].Text != "endif" || Open.empty())
      continue;
    const size_t Begin = Open.pop_back_val();
    if ((Around.isInvalid() ||
         (Text[Begin].Offset < Offset && Offset < Text[I].Offset)) &&
        spellsRole(U, Text.slice(Begin, I - Begin), Wanted))
      return true;
  }
  return false;
}

bool hasAtomicAlternative(Unit &U, const Event &Access) {
  for (const Nest *Each = Access.Statement; Each; Each = Each->Outer)
    if (const auto *If = dyn_cast<IfStmt>(Each->Node);
        If && (If->hasElseStorage() || If->isConstexpr())) {
      // An instantiation has lost the branch that it discards, but not its
      // text.
      const ArrayRef<RawToken> Text = U.Tokens.covering(If->getSourceRange());
      if (spellsRole(U, Text, ThreadRole::Atomic))
        return true;
    }
  return conditionalSpells(
      U, U.Tokens.covering(Access.In->Of->outermost().range()),
      ThreadRole::Atomic, Access.Loc);
}

bool mayHideBarrier(Unit &U, const Event &A, const Event &B) {
  for (const Event *Each : {&A, &B})
    for (const Nest *Around = Each->Statement; Around; Around = Around->Outer)
      if ((!Around->Outer || Around->Outer->In != Around->In) &&
          conditionalSpells(U, U.Tokens.covering(Around->In->Of->range()),
                            ThreadRole::Barrier))
        return true;
  return false;
}

} // namespace clang::tidy::gpu::indices
