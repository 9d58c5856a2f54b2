#include "checks/fixes/UnseenEffects.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "llvm/ADT/StringSet.h"

namespace clang::tidy::gpu {

bool assigns(const RawToken &T) {
  return getBinOpPrecedence(T.Kind, true, true) == prec::Assignment ||
         T.is(tok::plusplus) || T.is(tok::minusminus);
}

static bool isKeyword(Unit &U, const RawToken &T) {
  return T.isIdentifier() &&
         U.Context.Idents.get(T.Text).getTokenID() != tok::identifier;
}

static bool isHarmlessCallee(Unit &U, const Excerpt &Unseen,
                             const RawToken &Name, bool MayLaunch) {
  if (isKeyword(U, Name))
    return !llvm::is_contained(
        {"asm", "__asm__", "new", "delete", "co_await", "co_yield"}, Name.Text);
  const NameFacts &Facts = U.Name.ofText(Unseen.qualifiedName(Name));
  const CallRule *Rule = Facts.Rule;

  return !Facts.Waits &&
         !(Rule && (Rule->To || Rule->Out || !Rule->Accesses.empty())) &&
         (Facts.Launches ? MayLaunch
                         : Facts.OnlyPrints ||
                               (Facts.Library && Facts.Shape != ShapeRole()) ||
                               U.Macro.facts(Name.Text).IsAssertion);
}

static bool startsStatement(const Excerpt &Unseen, const RawToken &Name) {
  const RawToken *First = &Name;
  while (First - Unseen.Tokens.begin() >= 2 && First[-1].is(tok::coloncolon))
    First -= 2;
  return First == Unseen.Tokens.begin() ||
         (First[-1].InDirective && !Unseen.Macro) || First[-1].Text == "else" ||
         llvm::is_contained(
             {tok::semi, tok::l_brace, tok::r_brace, tok::r_paren},
             First[-1].Kind);
}

static bool isLibrarysStream(Unit &U, const Excerpt &Unseen,
                             const RawToken &Name) {
  return U.Name.ofText(Unseen.qualifiedName(Name)).Library ||
         isa_and_nonnull<VarDecl>(
             lookUpQualified(U.Context, ("std::" + Name.Text).str()));
}

/// Text does not tell whose operator it calls, so any of the project's counts.
static bool hasOperatorThatWrites(Unit &U, OverloadedOperatorKind Operator) {
  struct Answers : llvm::DenseMap<unsigned, bool> {};
  const auto [Entry, IsNew] = U.memo<Answers>().try_emplace(Operator);
  if (IsNew)
    Entry->second = llvm::any_of(U.Code.routines(), [&](const Routine *R) {
      return R->Function && !R->IsInSystemHeader &&
             R->Function->getOverloadedOperator() == Operator &&
             (llvm::any_of(Span::covering(U, R->Roots.back()->getSourceRange())
                               .tokens(U),
                           assigns) ||
              llvm::any_of(R->Calls, [&](const Call *C) {
                const auto *Method =
                    dyn_cast_or_null<CXXMethodDecl>(C->named());
                return C->named() &&
                       !U.Sources.isInSystemHeader(C->named()->getLocation()) &&
                       !(Method && Method->isConst());
              }));
    });
  return Entry->second;
}

bool isPlainlyHarmless(Unit &U, const Excerpt &Unseen, StringRef Kernel) {
  if (Unseen.IsUnknown)
    return false;
  const ArrayRef<RawToken> Tokens = Unseen.Tokens;
  // `#define LAUNCH twice` names what `LAUNCH(...)` calls.
  if (Unseen.Macro && Unseen.Macro->Parameters.empty() && !Tokens.empty() &&
      Tokens.back().isIdentifier() && U.Tokens.from(Unseen.Loc).size() > 1 &&
      U.Tokens.from(Unseen.Loc)[1].is(tok::l_paren) &&
      U.Macro.facts(Tokens.back().Text).Marks == Space::None &&
      !isHarmlessCallee(U, Unseen, Tokens.back(), true))
    return false;
  llvm::StringSet<> Own;
  for (const RawToken &T : Tokens) {
    if (T.InDirective && !Unseen.Macro)
      continue;
    const RawToken *Before = &T == Tokens.begin() ? nullptr : &T - 1;
    const RawToken *After = &T == &Tokens.back() ? nullptr : &T + 1;
    const bool IsName = T.isIdentifier() && !isKeyword(U, T);
    if (T.is(tok::r_brace))
      Own.clear();
    if ((T.is(tok::lessless) && hasOperatorThatWrites(U, OO_LessLess)) ||
        (T.is(tok::l_square) && hasOperatorThatWrites(U, OO_Subscript)))
      return false;
    if (IsName && Before && Before->isIdentifier() &&
        (Unseen.Macro || !Before->InDirective)) {
      // Only a number's declaration runs no constructor.
      if (!isKeyword(U, *Before) ||
          llvm::is_contained({"auto", "new", "delete", "goto"}, Before->Text))
        return false;
      if (!llvm::is_contained({"return", "else", "do"}, Before->Text))
        Own.insert(T.Text);
    }
    const auto IsOwn = [&](const RawToken *Name) {
      return Name && Own.contains(Name->Text) && Unseen.isPlain(*Name);
    };
    const bool IsCaptureDefault =
        T.is(tok::equal) && Before && Before->is(tok::l_square);
    if (assigns(T) && !IsCaptureDefault && !IsOwn(Before) &&
        !(T.Text.size() == 2 && T.Text[0] == T.Text[1] && IsOwn(After)))
      return false;
    if (T.is(tok::greatergreater) || T.Text == "co_await" ||
        T.Text == "co_yield" ||
        (T.is(tok::amp) && After && After->isIdentifier() &&
         (!Before || Before->is(tok::l_paren) || Before->is(tok::comma))))
      return false;
    if (T.isIdentifier() && After && T.Text != Kernel &&
        (After->is(tok::l_paren) || (IsName && After->is(tok::l_brace))) &&
        !isHarmlessCallee(U, Unseen, T, !Kernel.empty()))
      return false;
    // `logger << "text"` may be the user's operator.
    if (IsName && After && After->is(tok::lessless) &&
        startsStatement(Unseen, T) && !isLibrarysStream(U, Unseen, T))
      return false;
    // `update<3>(x)` is a call too.
    if (Before && T.is(tok::l_paren) && Before->is(tok::greater))
      return false;
  }
  return true;
}

} // namespace clang::tidy::gpu
