#include "checks/fixes/SteadyMacros.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/TwinHeaders.h"
#include "clang/Basic/OperatorPrecedence.h"

namespace clang::tidy::gpu {
namespace {

bool bindsOrAssigns(const RawToken &T) {
  return getBinOpPrecedence(T.Kind, true, true) == prec::Assignment ||
         llvm::is_contained({tok::amp, tok::plusplus, tok::minusminus}, T.Kind);
}

bool picksMember(const RawToken &T) {
  return llvm::is_contained({tok::period, tok::arrow, tok::coloncolon}, T.Kind);
}

bool isAttribute(ArrayRef<RawToken> Body) {
  return Body.size() > 2 &&
         (Body.back().is(tok::r_square)
              ? Body[0].is(tok::l_square) && Body[1].is(tok::l_square)
              : Body.back().is(tok::r_paren) &&
                    llvm::is_contained(
                        {"__attribute__", "__declspec", "alignas"},
                        Body[0].Text));
}

bool isArithmetic(const RawToken &T) {
  const prec::Level Level = getBinOpPrecedence(T.Kind, true, true);
  return Level == prec::Additive || Level == prec::Multiplicative;
}

/// The `nx` of `(i) + (j) * nx`.
bool isOperand(ArrayRef<RawToken> Body, const RawToken &Name) {
  const bool IsLast = &Name == &Body.back();
  return IsLast || (&Name)[1].is(tok::r_paren)
             ? &Name - Body.begin() > 1 && isArithmetic((&Name)[-1])
             : isArithmetic((&Name)[1]) && &Name + 1 != &Body.back();
}

/// `PICK(flux, otherFlux)(x)` and `PICK(const, ) double` are more than a value
/// or a statement.
bool isCalledForItsValue(ArrayRef<RawToken> Text, const RawToken &Name) {
  const RawToken *End = &Name + 1;
  for (int Depth = 0; End < Text.end() && (Depth > 0 || End == &Name + 1);
       ++End)
    Depth += End->is(tok::l_paren) - End->is(tok::r_paren);
  const auto IsAlone = [](const RawToken &T) {
    return llvm::is_contained({tok::comma, tok::r_paren}, (&T)[1].Kind);
  };
  const auto Qualifies = [&](const RawToken &T) {
    return llvm::is_contained({"const", "static", "constexpr"}, T.Text) ||
           ((bindsOrAssigns(T) || T.is(tok::ampamp)) && IsAlone(T));
  };
  return std::none_of(&Name, End - 1, Qualifies) &&
         (&Name == Text.begin() || !picksMember((&Name)[-1])) &&
         (End == Text.end() || !(picksMember(*End) || End->is(tok::l_paren) ||
                                 End->is(tok::l_square) ||
                                 (End->isIdentifier() && !End->StartsLine)));
}

class MacroJudge {
public:
  MacroJudge(Unit &U, ArrayRef<StringRef> Exempt) : U(U), Exempt(Exempt) {}

  /// \p Used is where the text of the file leads to it.
  bool isSteady(const Excerpt &Text, const RawToken &Word,
                SourceLocation Used) {
    if (!Word.isIdentifier() || Text.isParameter(Word) ||
        !isProjects(Word.Text, Used))
      return true;
    const auto Definitions = U.Macro.possibleDefinitions(Word.Text, Used);
    if (Definitions.empty())
      return !isDefinedAsMacro(U, Word.Text) ||
             U.Context.Idents.get(Word.Text).hadMacroDefinition();
    const auto IsPicked = [&](const SpelledDefinition &Each) {
      return !U.Sources.isWrittenInSameFile(Each.Loc, Used) &&
             isInPickedHeader(U, Each.Loc);
    };
    // A hook that this build leaves empty.
    if (llvm::any_of(Definitions, [&](const SpelledDefinition &Each) {
          return Each.Body.empty() && IsPicked(Each);
        }))
      return false;
    const bool Varies =
        mayBeDefinedUnseen(U, Word.Text, Used) ||
        llvm::any_of(Definitions, [&](const SpelledDefinition &Each) {
          return U.Sources.isWrittenInCommandLineFile(Each.Loc) ||
                 !isCompiledWith(U, Each.Loc, Used) || IsPicked(Each);
        });
    if (Varies && !Definitions.front().Parameters.empty() &&
        !isCalledForItsValue(Text.Tokens, Word))
      return false;
    return !Followed.insert(Word.Text).second ||
           llvm::all_of(Definitions, [&](const SpelledDefinition &Each) {
             const Excerpt Body = Excerpt::ofMacro(U, Each, Used);
             return llvm::all_of(Body.Tokens, [&](const RawToken &T) {
               return (!Varies || isPlain(Body, T)) && isSteady(Body, T, Used);
             });
           });
  }

private:
  bool isProjects(StringRef Name, SourceLocation Used) const {
    const MacroFacts &Facts = U.Macro.facts(Name);
    const MacroInfo *InForce = U.Macro.definitionAt(Name, Used);
    return !Facts.IsLibraryMacro && !Facts.IsAssertion && !Facts.MarksHost &&
           Facts.Marks == Space::None && !llvm::is_contained(Exempt, Name) &&
           !(InForce &&
             (InForce->isBuiltinMacro() ||
              U.Sources.isInSystemHeader(InForce->getDefinitionLoc())));
  }

  /// As all of `3`, `double`, `__host__ __device__ inline`, `((i) * (n) + (j))`
  /// and `if (!(holds)) abort()` is.
  bool isPlain(const Excerpt &Body, const RawToken &T) const {
    if (Body.Macro->Parameters.empty() && Body.spells("="))
      return isCopyingIntroducer(Body, T);
    if (isAttribute(Body.Tokens))
      return true;
    if (T.isIdentifier())
      return Body.isParameter(T)
                 ? &T == &Body.Tokens.back() || !(&T)[1].is(tok::l_paren)
                 : isPlainWord(Body, T);
    if (T.is(tok::amp) && &T != &Body.Tokens.back() &&
        (&T)[1].is(tok::numeric_constant))
      return true;
    if (bindsOrAssigns(T) || T.is(tok::period) || T.is(tok::arrow) ||
        T.is(tok::hashhash))
      return false;
    // Alone, `+`, `*` and `[3]` would pick an operator or change a type.
    if (!Body.Macro->Parameters.empty() || tok::isLiteral(T.Kind))
      return true;
    return &T == &Body.Tokens.back()
               ? T.is(tok::r_paren) || T.is(tok::semi) || T.is(tok::r_brace)
               : &T != Body.Tokens.begin() ||
                     !llvm::is_contained({tok::star, tok::ampamp, tok::l_square,
                                          tok::coloncolon},
                                         T.Kind);
  }

  bool isCopyingIntroducer(const Excerpt &Body, const RawToken &T) const {
    return Body.Tokens.front().is(tok::l_square) &&
           (&T - Body.Tokens.begin() < 3 ||
            (T.isIdentifier() && isPlainWord(Body, T)));
  }

  bool isPlainWord(const Excerpt &Body, const RawToken &T) const {
    if (&T != &Body.Tokens.back() && (&T)[1].is(tok::coloncolon))
      return true;
    const NameFacts &Facts = U.Name.ofText(Body.qualifiedName(T));
    const bool IsCalled = &T != &Body.Tokens.back() && (&T)[1].is(tok::l_paren);
    return llvm::is_contained({"if", "else", "do", "while", "void", "sizeof",
                               "static_cast", "true", "false", "inline",
                               "always_inline", "_Pragma", "stderr"},
                              T.Text) ||
           (T.Text != "const" &&
            isScalarWord(U, T.Text, *U.Context.getTranslationUnitDecl())) ||
           U.Macro.definitionAt(T.Text, Body.Loc) ||
           U.Macro.facts(T.Text).IsLibraryMacro || isOperand(Body.Tokens, T) ||
           namesConstant(T) || Facts.NamesSpace != Space::None ||
           Facts.OnlyPrints || Facts.IsDeviceApi ||
           (IsCalled && U.Name.guessFrom(T.Text).Stop) ||
           Body.spells("numeric_limits");
  }

  bool namesConstant(const RawToken &T) const {
    const NamedDecl *Named = lookUpQualified(U.Context, T.Text);
    const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
    return isa_and_nonnull<EnumConstantDecl>(Named) ||
           (Variable && Variable->isConstexpr() &&
            Variable->getType()->isArithmeticType());
  }

  Unit &U;
  ArrayRef<StringRef> Exempt;
  llvm::StringSet<> Followed;
};

} // namespace

const RawToken *findUnsteadyMacro(Unit &U, Span Text,
                                  ArrayRef<StringRef> Exempt) {
  MacroJudge Judge(U, Exempt);
  const Excerpt Written{Text.File, Text.tokens(U)};
  for (const RawToken &T : Written.Tokens)
    if (!T.InDirective &&
        !Judge.isSteady(Written, T, Text.locationOf(U, T.Offset)))
      return &T;
  return nullptr;
}

} // namespace clang::tidy::gpu
