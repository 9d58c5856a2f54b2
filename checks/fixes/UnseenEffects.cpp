#include "checks/fixes/UnseenEffects.h"
#include "checks/libraries/FlowRole.h"
#include "checks/libraries/ShapeRole.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "llvm/ADT/StringSet.h"

namespace clang::tidy::gpu {

bool assigns(const RawToken &T) {
  return getBinOpPrecedence(T.Kind, true, true) == prec::Assignment ||
         T.is(tok::plusplus) || T.is(tok::minusminus) ||
         llvm::is_contained({"and_eq", "or_eq", "xor_eq"}, T.Text);
}

bool precedesOperand(const RawToken &T) {
  return llvm::is_contained({"return", "else", "do", "case", "and", "or", "not",
                             "not_eq", "xor", "sizeof"},
                            T.Text);
}

static bool namesNumberType(const RawToken &T) {
  return llvm::is_contained({"bool", "char", "short", "int", "long", "signed",
                             "unsigned", "float", "double"},
                            T.Text);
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
  const bool OnlyComputes =
      Facts.Library &&
      !llvm::is_contained({ShapeRole::None, ShapeRole::Resize,
                           ShapeRole::Allocate, ShapeRole::Keeps},
                          Facts.Shape) &&
      (!Facts.Flow || Facts.Flow->Does == FlowRole::Quiet);
  return !Facts.Waits &&
         !(Rule && (Rule->To || Rule->Out || !Rule->Accesses.empty())) &&
         (Facts.Launches ? MayLaunch
                         : Facts.OnlyPrints || OnlyComputes ||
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
/// OO_None stands for the conversions.
static bool hasOperatorThatWrites(Unit &U, OverloadedOperatorKind Operator) {
  struct Answers : llvm::DenseMap<unsigned, bool> {};
  const auto [Entry, IsNew] = U.memo<Answers>().try_emplace(Operator);
  if (IsNew)
    Entry->second = llvm::any_of(U.Code.routines(), [&](const Routine *R) {
      return R->Function && !R->IsInSystemHeader &&
             (Operator == OO_None
                  ? isa<CXXConversionDecl>(R->Function)
                  : R->Function->getOverloadedOperator() == Operator) &&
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

namespace {

class TextJudge {
public:
  TextJudge(Unit &U, const Excerpt &Unseen, StringRef Kernel,
            llvm::StringSet<> &Expanded)
      : U(U), Unseen(Unseen), Tokens(Unseen.Tokens), Kernel(Kernel),
        Expanded(Expanded) {}

  bool isHarmless() {
    return !Unseen.IsUnknown && !namesHarmfulCallee() &&
           llvm::all_of(Tokens, [&](const RawToken &T) {
             return (T.InDirective && !Unseen.Macro) ||
                    (followScopes(T) && !mayWrite(T) && !mayCall(T) &&
                     !mayRunOperator(T) && expandsHarmlessly(T));
           });
  }

private:
  const RawToken *before(const RawToken &T) const {
    return &T == Tokens.begin() || ((&T)[-1].InDirective && !Unseen.Macro)
               ? nullptr
               : &T - 1;
  }
  const RawToken *after(const RawToken &T) const {
    return &T == &Tokens.back() ? nullptr : &T + 1;
  }
  static bool is(const RawToken *T, tok::TokenKind Kind) {
    return T && T->is(Kind);
  }
  bool isName(const RawToken &T) const {
    return T.isIdentifier() && !isKeyword(U, T);
  }

  /// `#define LAUNCH twice` names what `LAUNCH(...)` calls.
  bool namesHarmfulCallee() const {
    return Unseen.Macro && Unseen.Macro->Parameters.empty() &&
           !Tokens.empty() && Tokens.back().isIdentifier() &&
           U.Tokens.from(Unseen.Loc).size() > 1 &&
           U.Tokens.from(Unseen.Loc)[1].is(tok::l_paren) &&
           U.Macro.facts(Tokens.back().Text).Marks == Space::None &&
           !isHarmlessCallee(U, Unseen, Tokens.back(), true);
  }

  /// False at a declaration of anything but a number, which may run code.
  bool followScopes(const RawToken &T) {
    Parentheses += T.is(tok::l_paren) - T.is(tok::r_paren);
    if (T.is(tok::l_brace))
      OfLoopHead.clear();
    if (T.is(tok::r_brace))
      Own.clear();
    IsInStream &= !T.is(tok::semi);
    IsInStream |= isName(T) && is(after(T), tok::lessless) &&
                  isLibrarysStream(U, Unseen, T);
    if (T.is(tok::semi) && Parentheses == 0)
      for (const StringRef Counter : std::exchange(OfLoopHead, {}))
        Own.erase(Counter);
    const RawToken *Before = before(T);
    if (!isName(T))
      return T.Text != "extern";
    if (Before && namesNumberType(*Before)) {
      Own.insert(T.Text);
      if (Parentheses > 0)
        OfLoopHead.push_back(T.Text);
      // A range-for runs the range's own code.
      return !is(after(T), tok::colon);
    }
    if (Before && Before->isIdentifier())
      return precedesOperand(*Before);
    // `Scale<2> guard;`, and a `HOOK;` that another command defines.
    return T.Text == Kernel || Parentheses > 0 || !startsStatement(Unseen, T) ||
           is(Before, tok::r_paren) ||
           !(is(after(T), tok::less)
                 ? !U.Name.ofText(Unseen.qualifiedName(T)).Launches
                 : is(after(T), tok::semi) && !Unseen.isParameter(T) &&
                       !U.Macro.definitionAt(T.Text, Unseen.Loc));
  }

  bool mayWrite(const RawToken &T) const {
    const RawToken *Before = before(T), *After = after(T);
    const auto IsOwn = [&](const RawToken *Name) {
      return Name && Own.contains(Name->Text) && Unseen.isPlain(*Name);
    };
    const bool IsCaptureDefault = T.is(tok::equal) && is(Before, tok::l_square);
    const bool Steps = T.is(tok::plusplus) || T.is(tok::minusminus);
    return (assigns(T) && !IsCaptureDefault && !IsOwn(Before) &&
            !(Steps && IsOwn(After))) ||
           T.is(tok::greatergreater) ||
           // `&x` lends it, and so does an archive's `ar & x`.
           (T.is(tok::amp) && After && After->isIdentifier());
  }

  /// As in `(void)(x)`, `if (x) (y)` and `[=](int i)`.
  bool endsNoCallee(const RawToken &Close) const {
    const tok::TokenKind Opens =
        Close.is(tok::r_paren) ? tok::l_paren : tok::l_square;
    const RawToken *Open = &Close;
    for (int Depth = 1; Depth > 0 && Open != Tokens.begin();) {
      --Open;
      Depth += Open->is(Close.Kind) - Open->is(Opens);
    }
    const RawToken *Before = before(*Open);
    if (Close.is(tok::r_square))
      return !Before || Before->is(tok::l_paren) || Before->is(tok::comma);
    return (Before && Before->Text == "if") ||
           (Open + 2 == &Close &&
            (Open[1].Text == "void" || namesNumberType(Open[1])));
  }

  bool mayCall(const RawToken &T) const {
    const RawToken *Before = before(T), *After = after(T);
    if (llvm::is_contained({"co_await", "co_yield", "operator"}, T.Text))
      return true;
    // `update<3>(x)`, `(*hook)(x)` and `hooks[0](x)`.
    if (T.is(tok::l_paren))
      return is(Before, tok::greater) ||
             ((is(Before, tok::r_paren) || is(Before, tok::r_square)) &&
              !endsNoCallee(*Before));
    return T.isIdentifier() && T.Text != Kernel &&
           (is(After, tok::l_paren) ||
            (isName(T) && is(After, tok::l_brace))) &&
           !isHarmlessCallee(U, Unseen, T, !Kernel.empty());
  }

  bool mayRunOperator(const RawToken &T) const {
    if (isName(T))
      return hasOperatorThatWrites(U, OO_None);
    // `logger << "text"` may be any class's operator, and `1 << n` is none.
    return (T.is(tok::lessless) && !is(before(T), tok::numeric_constant) &&
            (!IsInStream || hasOperatorThatWrites(U, OO_LessLess))) ||
           (T.is(tok::l_square) && hasOperatorThatWrites(U, OO_Subscript)) ||
           (T.is(tok::arrow) && hasOperatorThatWrites(U, OO_Arrow));
  }

  /// `#define NEXT_STEP (++m_step)`. A macro with parameters is judged as a
  /// call.
  bool expandsHarmlessly(const RawToken &T) {
    if (!isName(T) || Unseen.isParameter(T) ||
        U.Macro.facts(T.Text).MarkerLibrary || !Expanded.insert(T.Text).second)
      return true;
    return llvm::all_of(U.Macro.possibleDefinitions(T.Text, Unseen.Loc),
                        [&](const SpelledDefinition &Each) {
                          return !Each.Parameters.empty() ||
                                 TextJudge(
                                     U, Excerpt::ofMacro(U, Each, Unseen.Loc),
                                     Kernel, Expanded)
                                     .isHarmless();
                        });
  }

  Unit &U;
  const Excerpt &Unseen;
  const ArrayRef<RawToken> Tokens;
  const StringRef Kernel;
  /// The macros that are judged already.
  llvm::StringSet<> &Expanded;
  /// The numbers that the text declares, and those of them that end with the
  /// statement.
  llvm::StringSet<> Own;
  SmallVector<StringRef, 2> OfLoopHead;
  int Parentheses = 0;
  /// The statement writes to a library's stream.
  bool IsInStream = false;
};

} // namespace

bool isPlainlyHarmless(Unit &U, const Excerpt &Unseen, StringRef Kernel) {
  llvm::StringSet<> Expanded;
  return TextJudge(U, Unseen, Kernel, Expanded).isHarmless();
}

} // namespace clang::tidy::gpu
