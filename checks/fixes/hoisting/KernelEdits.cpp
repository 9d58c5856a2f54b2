#include "checks/fixes/hoisting/KernelEdits.h"
#include "checks/fixes/Naming.h"
#include "checks/fixes/hoisting/CopiedCaptures.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::tidy::gpu {

static std::optional<FixItHint> rewriteCaptures(Unit &U, const HoistPlan &Plan,
                                                ArrayRef<std::string> Names,
                                                const Routine &R) {
  const LambdaExpr &Lambda = *R.Lambda;
  const std::optional<Span> List =
      Span::spelling(U, Lambda.getIntroducerRange());
  if (!List || !isWrittenInFile(U, R.location()))
    return std::nullopt;
  const LambdaCaptureDefault Default = Lambda.getCaptureDefault();
  if (Plan.CopiesCaptures && Default == LCD_ByRef && &R == &Plan.kernel())
    return std::nullopt;
  const Span Whole = Span::of(U, R.range());
  SmallVector<std::string, 4> Added;
  if (Default == LCD_None || (Default == LCD_ByRef && &R == &Plan.kernel()))
    for (const auto [H, Name] : llvm::zip(Plan.Hoists, Names))
      if (plainSpellingsOf(U, Name, *List).empty() &&
          (H.MustKeepName || llvm::any_of(H.Uses, [&](const Span &Use) {
             return Whole.contains(Use.Begin) && !List->contains(Use.Begin);
           })))
        Added.push_back(Name);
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
  if (This == Tokens.end() || Plan.KeepsThis) {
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

/// `return(m_p).x` must not become `returnx`.
static std::string setApart(Unit &U, const Span &Use, const std::string &Name) {
  const StringRef Text = U.Sources.getBufferData(Use.File);
  const auto Gap = [](StringRef Neighbour) {
    return !Neighbour.empty() && isAsciiIdentifierContinue(Neighbour.front())
               ? " "
               : "";
  };
  return Gap(Text.take_front(Use.Begin).take_back()) + Name +
         Gap(Text.substr(Use.End));
}

std::vector<FixItHint> rewriteKernel(Unit &U, const HoistPlan &Plan,
                                     ArrayRef<std::string> Names) {
  std::vector<FixItHint> Edits = Plan.StaticEdits;
  if (Plan.CopiesCaptures)
    llvm::append_range(Edits, copyCaptures(U, Plan));
  for (const auto [H, Name] : llvm::zip(Plan.Hoists, Names))
    for (const Span &Use : H.Uses)
      if (H.Copy.isWholeObject())
        Edits.push_back(
            Use.replaceWith(U, Name + "." + Use.tokens(U).back().Text.str()));
      else if (Use.text(U) != Name)
        Edits.push_back(Use.replaceWith(U, setApart(U, Use, Name)));
  Plan.kernel().forEachWithin([&](const Routine &R) {
    if (R.Lambda)
      if (std::optional<FixItHint> Edit = rewriteCaptures(U, Plan, Names, R))
        Edits.push_back(*Edit);
  });
  return Edits;
}

} // namespace clang::tidy::gpu
