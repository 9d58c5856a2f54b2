#include "checks/analysis/memory/OffloadDirectives.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

static bool belongsToOffload(Unit &U, const Directive &D) {
  if (D.Keyword != "pragma")
    return false;
  const std::string Line = llvm::join(
      llvm::map_range(D.Operands, [](const RawToken &T) { return T.Text; }),
      " ");
  return llvm::any_of(
      U.Name.libraries().unknownOffloads(), [&](const UnknownOffload *Model) {
        return llvm::any_of(Model->Pragmas, [&](const Pattern &Each) {
          return Each.matches(Line);
        });
      });
}

SourceLocation offloadDirectiveAround(Unit &U, const Routine &R) {
  struct ByFunction : llvm::DenseMap<const Routine *, SourceLocation> {};
  const Routine &Function = R.outermost();
  const auto [Known, IsNew] = U.memo<ByFunction>().try_emplace(&Function);
  if (!IsNew || Function.IsInSystemHeader || Function.range().isInvalid())
    return Known->second;
  const SourceRange Text =
      U.Sources.getExpansionRange(Function.range()).getAsRange();
  const auto [File, Begin] = U.Sources.getDecomposedLoc(Text.getBegin());
  const unsigned End = std::max(Begin, U.Sources.getFileOffset(Text.getEnd()));
  for (const Directive &D : U.Tokens.of(File).directivesBetween(Begin, End))
    if (belongsToOffload(U, D))
      return Known->second = U.Sources.getComposedLoc(File, D.Offset);
  return {};
}

} // namespace clang::tidy::gpu
