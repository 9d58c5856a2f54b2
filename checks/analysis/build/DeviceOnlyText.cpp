#include "checks/analysis/build/DeviceOnlyText.h"
#include "clang/Lex/MacroInfo.h"

namespace clang::tidy::gpu {

static bool dropsAllArguments(const MacroInfo *Macro) {
  return Macro && llvm::none_of(Macro->tokens(), [&](const Token &T) {
           return T.is(tok::identifier) &&
                  Macro->getParameterNum(T.getIdentifierInfo()) >= 0;
         });
}

SmallVector<DeviceOnlyText, 0> deviceOnlyTextIn(Unit &U, const Routine &R) {
  const SourceRange Range = R.Roots.back()->getSourceRange();
  const FileID File =
      U.Sources.getFileID(U.Sources.getExpansionLoc(Range.getBegin()));
  SmallVector<DeviceOnlyText, 0> Found;
  for (ArrayRef<RawToken> Rest = U.Tokens.covering(Range); Rest.size() > 2;
       Rest = Rest.drop_front()) {
    const RawToken &Name = Rest.front();
    if (!Name.isIdentifier() || !Rest[1].is(tok::l_paren) ||
        !U.Macro.facts(Name.Text).IsDeviceOnly)
      continue;
    const SourceLocation Loc = U.Sources.getComposedLoc(File, Name.Offset);
    int Depth = 0;
    // `NV_IF_ELSE_TARGET` keeps the host's argument alone.
    if (U.Macro.facts(Name.Text).IsHostOnly ||
        dropsAllArguments(U.Macro.definitionAt(Name.Text, Loc)))
      Found.push_back(
          {Name.Text, Loc, Rest.drop_front().take_while([&](const RawToken &T) {
             Depth += T.is(tok::l_paren) - T.is(tok::r_paren);
             return Depth > 0;
           })});
  }
  return Found;
}

} // namespace clang::tidy::gpu
