#include "checks/fixes/KernelEdits.h"
#include "checks/fixes/Naming.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

static Span bodyOf(Unit &U, const Routine &Closure) {
  const SourceRange Range = Closure.Roots.back()->getSourceRange();
  return Span::spelling(U, Range).value_or(Span::covering(U, Range));
}

static bool isRewritten(const HoistPlan &Plan, unsigned Offset) {
  return llvm::any_of(Plan.Hoists, [&](const Hoist &H) {
    return llvm::any_of(H.Uses,
                        [&](const Span &Use) { return Use.contains(Offset); });
  });
}

/// Spellings that this build does not compile, as in a disabled assert.
static SmallVector<Span, 2> uncompiledUses(Unit &U, const HoistPlan &Plan,
                                           const Hoist &H) {
  SmallVector<Span, 2> Found;
  const StringRef Member = H.Copy.Chain.front()->getName();
  // Only an affix shows that the word means the member and nothing else.
  if (H.Copy.Chain.size() > 1 || !H.Copy.leafField() ||
      suggestNames(H.Copy.Chain).front() == Member ||
      isDeclaredName(U, Member, Plan.kernel().outermost()))
    return Found;
  const SmallVector<ThisUse, 4> Compiled = thisUsesOf(U, Plan.kernel());
  for (const Span &Spelled :
       plainSpellingsOf(U, Member, bodyOf(U, Plan.kernel())))
    if (!isRewritten(Plan, Spelled.Begin) &&
        !isInDecltype(U, Spelled.File, Spelled.Begin) &&
        llvm::none_of(Compiled, [&](const ThisUse &Use) {
          return Spelled.contains(U, Use.Loc);
        }))
      Found.push_back(Spelled);
  return Found;
}

/// Whether another build may still need 'this' in the lambda.
static bool mentionsOtherMembers(Unit &U, const HoistPlan &Plan,
                                 const Routine &Lambda) {
  const Span Body = bodyOf(U, Lambda);
  return llvm::any_of(Body.tokens(U), [&](const RawToken &T) {
    if (!T.isIdentifier() || isRewritten(Plan, T.Offset))
      return false;
    const bool IsPlain =
        !plainSpellingsOf(U, T.Text,
                          {Body.File, std::prev(&T)->Offset, T.endOffset()})
             .empty();
    return T.Text == "this" ||
           (IsPlain && !isDeclaredName(U, T.Text, Lambda.outermost()) &&
            llvm::any_of(
                lookUpMember(Lambda.Class, &U.Context.Idents.get(T.Text)),
                [](const NamedDecl *D) { return D->isCXXInstanceMember(); }));
  });
}

static std::optional<FixItHint> rewriteCaptures(Unit &U, const HoistPlan &Plan,
                                                ArrayRef<Local> Names,
                                                const Routine &R) {
  const LambdaExpr &Lambda = *R.Lambda;
  const std::optional<Span> List =
      Span::spelling(U, Lambda.getIntroducerRange());
  if (!List || !isWrittenInFile(U, R.location()))
    return std::nullopt;
  const LambdaCaptureDefault Default = Lambda.getCaptureDefault();
  const Span Whole =
      Span::spelling(U, R.range()).value_or(Span::covering(U, R.range()));
  SmallVector<std::string, 4> Added;
  if (Default == LCD_None || (Default == LCD_ByRef && &R == &Plan.kernel()))
    for (const auto [H, Named] : llvm::zip(Plan.Hoists, Names))
      if (plainSpellingsOf(U, Named.Name, *List).empty() &&
          (H.MustKeepName || llvm::any_of(H.Uses, [&](const Span &Use) {
             return Whole.contains(Use.Begin) && !List->contains(Use.Begin);
           })))
        Added.push_back(Named.Name);
  const std::string Joined = llvm::join(Added, ", ");

  const ArrayRef<RawToken> Tokens = List->tokens(U);
  const auto *This = llvm::find_if(Tokens, [&](const RawToken &T) {
    return T.Text == "this" &&
           llvm::any_of(
               Lambda.explicit_captures(), [&](const LambdaCapture &C) {
                 return C.capturesThis() &&
                        Span{List->File, T.Offset, T.endOffset()}.contains(
                            U, C.getLocation());
               });
  });
  if (This == Tokens.end() || Plan.KeepsThis ||
      mentionsOtherMembers(U, Plan, R)) {
    const unsigned End = Tokens.drop_back().back().endOffset();
    return Added.empty() ? std::nullopt
                         : std::optional(Span{List->File, End, End}.replaceWith(
                               U, ", " + Joined));
  }
  Span Removed{List->File, This->Offset, This->endOffset()};
  if (Added.empty() && std::prev(This)->is(tok::comma))
    Removed.Begin = std::prev(This)->Offset;
  else if (Added.empty() && std::next(This)->is(tok::comma))
    Removed.End = std::next(This, 2)->Offset;
  return Removed.replaceWith(U, Joined);
}

std::vector<FixItHint> rewriteKernel(Unit &U, const HoistPlan &Plan,
                                     ArrayRef<Local> Names) {
  std::vector<FixItHint> Edits;
  for (const auto [H, Named] : llvm::zip(Plan.Hoists, Names))
    for (const Span &Use :
         llvm::concat<const Span>(H.Uses, uncompiledUses(U, Plan, H)))
      if (U.Sources.getBufferData(Use.File).slice(Use.Begin, Use.End) !=
          Named.Name)
        Edits.push_back(Use.replaceWith(U, Named.Name));
  Plan.kernel().forEachWithin([&](const Routine &R) {
    if (R.Lambda)
      if (std::optional<FixItHint> Edit = rewriteCaptures(U, Plan, Names, R))
        Edits.push_back(*Edit);
  });
  return Edits;
}

} // namespace clang::tidy::gpu
