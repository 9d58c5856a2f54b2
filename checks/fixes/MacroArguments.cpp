#include "checks/fixes/MacroArguments.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/UnseenEffects.h"

namespace clang::tidy::gpu {
namespace {

/// The place of some tokens in a call, of a macro or of anything else.
struct Argument {
  const RawToken *Callee;
  unsigned Index;
  /// They start or end the argument, and so touch the macro's own tokens.
  bool AtEdge;
};

/// For each token, the parenthesis that it stands in.
class Nesting {
public:
  explicit Nesting(ArrayRef<RawToken> All) : All(All) {
    // A directive's parentheses are apart from those of the code around it.
    Place InCode, InDirective;
    for (const RawToken &T : All) {
      Place &Now = T.InDirective ? InDirective : InCode;
      Places.push_back(Now);
      if (T.is(tok::l_paren))
        Now = {&T};
      else if (T.is(tok::r_paren) && Now.Open)
        Now = placeOf(*Now.Open);
      else
        Now.Index += T.is(tok::comma);
    }
  }

  /// Innermost first.
  SmallVector<Argument> callsAround(ArrayRef<RawToken> Part) const {
    const auto Holds = [&](const RawToken *T) {
      return T >= All.begin() && T < All.end();
    };
    const auto Separates = [&](const RawToken *T, tok::TokenKind Bracket) {
      return Holds(T) && (T->is(Bracket) || T->is(tok::comma));
    };
    SmallVector<Argument> Found;
    if (!Holds(Part.begin()))
      return Found;
    bool AtEdge = Separates(Part.begin() - 1, tok::l_paren) ||
                  Separates(Part.end(), tok::r_paren);
    for (Place At = placeOf(*Part.begin()); At.Open; At = placeOf(*At.Open)) {
      if (At.Open != All.begin() && At.Open[-1].isIdentifier())
        Found.push_back({At.Open - 1, At.Index, AtEdge});
      AtEdge = false;
    }
    return Found;
  }

private:
  struct Place {
    const RawToken *Open = nullptr;
    unsigned Index = 0;
  };

  Place placeOf(const RawToken &T) const { return Places[&T - All.begin()]; }

  ArrayRef<RawToken> All;
  std::vector<Place> Places;
};

/// \p Part lies within \p All, the tokens of a function or of a macro's body.
SmallVector<Argument> callsAround(Unit &U, ArrayRef<RawToken> All,
                                  ArrayRef<RawToken> Part) {
  return U.memo<std::map<std::pair<const RawToken *, size_t>, Nesting>>()
      .try_emplace({All.data(), All.size()}, All)
      .first->second.callsAround(Part);
}

/// The parameter that takes the argument, and its place among those it takes.
std::pair<StringRef, unsigned> parameterTaking(const SpelledDefinition &Macro,
                                               unsigned Index) {
  StringRef Name;
  for (const RawToken &T : Macro.Parameters.drop_front()) {
    if (T.is(tok::ellipsis))
      return {Name.empty() ? "__VA_ARGS__" : Name, Index};
    if (T.is(tok::comma) && Index-- == 0)
      return {Name, 0};
    Name = T.isIdentifier() ? T.Text : "";
  }
  return {Name, 0};
}

/// As in `other.x`, `x##_old`, `double x` and `decltype(x)`.
bool hasAnotherRole(ArrayRef<RawToken> Body, const RawToken &T) {
  const RawToken *Before = &T == Body.begin() ? nullptr : std::prev(&T);
  const RawToken *After = &T == &Body.back() ? nullptr : std::next(&T);
  if (After && (After->is(tok::hashhash) || After->is(tok::coloncolon)))
    return true;
  if (!Before)
    return false;
  // `, ## __VA_ARGS__` pastes nothing.
  if (Before->is(tok::hashhash))
    return Before == Body.begin() || !std::prev(Before)->is(tok::comma);
  return llvm::is_contained({tok::period, tok::arrow, tok::coloncolon},
                            Before->Kind) ||
         (Before->isIdentifier() &&
          !llvm::is_contained({"return", "else", "do"}, Before->Text)) ||
         isUnderOperator(Body, T, takesType);
}

class ArgumentJudge {
public:
  ArgumentJudge(Unit &U, SourceLocation Loc) : U(U), Loc(Loc) {}

  bool onlyEvaluates(StringRef Name, unsigned Index, bool AtEdge) {
    const MacroFacts &Facts = U.Macro.facts(Name);
    // A macro is not expanded within itself.
    if (Facts.StartsKernel || Facts.Loop || llvm::is_contained(Active, Name))
      return true;
    if (mayBeDefinedUnseen(U, Name, Loc))
      return false;
    Active.push_back(Name);
    const bool Result =
        llvm::all_of(U.Macro.possibleDefinitions(Name, Loc),
                     [&](const SpelledDefinition &Each) {
                       return onlyEvaluates(Each, Index, AtEdge);
                     });
    Active.pop_back();
    return Result;
  }

private:
  bool onlyEvaluates(const SpelledDefinition &Macro, unsigned Index,
                     bool AtEdge) {
    const ArrayRef<RawToken> Body = Macro.Body;
    if (Macro.Parameters.empty())
      return Body.empty() || onlyEvaluates(Body.back().Text, Index, AtEdge);
    const auto [Parameter, Rank] = parameterTaking(Macro, Index);
    const Excerpt Text{{}, Body, Loc, Macro};
    for (const RawToken &T : Body) {
      if (T.Text != Parameter)
        continue;
      if ((&T != Body.begin() && std::prev(&T)->is(tok::hash)) ||
          (AtEdge && hasAnotherRole(Body, T)))
        return false;
      unsigned Shift = Rank;
      for (const Argument &Next : callsAround(U, Body, T)) {
        // `APPLY(QUOTE, x)` and `LEVEL_##n(x)` name their macro elsewhere.
        const bool IsComputed = Text.isParameter(*Next.Callee) ||
                                (Next.Callee != Body.begin() &&
                                 std::prev(Next.Callee)->is(tok::hashhash));
        if (IsComputed || !onlyEvaluates(Next.Callee->Text,
                                         Next.Index + std::exchange(Shift, 0),
                                         AtEdge && Next.AtEdge))
          return false;
      }
    }
    return true;
  }

  Unit &U;
  SourceLocation Loc;
  SmallVector<StringRef> Active;
};

} // namespace

bool isOnlyEvaluated(Unit &U, Span Text, Span Function) {
  ArgumentJudge Judge(U, Text.locationOf(U, Text.Begin));
  return Text.File == Function.File && Function.contains(Text.Begin) &&
         llvm::all_of(callsAround(U, Function.tokens(U), Text.tokens(U)),
                      [&](const Argument &Each) {
                        return Judge.onlyEvaluates(Each.Callee->Text,
                                                   Each.Index, Each.AtEdge);
                      });
}

static bool mayWrite(Unit &U, const SpelledDefinition &Macro, unsigned Index) {
  const Excerpt Text = Excerpt::ofMacro(U, Macro, Macro.Loc);
  const StringRef Parameter = parameterTaking(Macro, Index).first;
  return llvm::any_of(Macro.Body, [&](const RawToken &T) {
    if (T.Text != Parameter)
      return false;
    const RawToken *Before = &T - 1;
    const RawToken *After = &T + 1;
    const auto Is = [&](const RawToken *Each, tok::TokenKind Kind) {
      return Each >= Macro.Body.begin() && Each < Macro.Body.end() &&
             Each->is(Kind);
    };
    while (Is(Before, tok::l_paren) && Is(After, tok::r_paren) &&
           !Is(Before - 1, tok::raw_identifier)) {
      --Before;
      ++After;
    }
    const SmallVector<Argument> Calls =
        callsAround(U, Macro.Body, {Before + 1, After});
    const bool IsHandedOn =
        (Is(Before, tok::l_paren) || Is(Before, tok::comma)) &&
        (Is(After, tok::r_paren) || Is(After, tok::comma)) && !Calls.empty() &&
        U.Context.Idents.get(Calls[0].Callee->Text).getTokenID() ==
            tok::identifier &&
        !U.Name.ofText(Text.qualifiedName(*Calls[0].Callee)).IsDeviceApi &&
        U.Macro.possibleDefinitions(Calls[0].Callee->Text, Macro.Loc).empty();
    return IsHandedOn || Is(Before, tok::amp) || Is(Before, tok::plusplus) ||
           Is(Before, tok::minusminus) ||
           (After < Macro.Body.end() && assigns(*After));
  });
}

bool mayBeWritten(Unit &U, Span Text, Span Function) {
  const SourceLocation Loc = Text.locationOf(U, Text.Begin);
  const SmallVector<Argument> Calls =
      callsAround(U, Function.tokens(U), Text.tokens(U));
  const FileTokens &Spelled = U.Tokens.of(Text.File);
  // In `2 * m_dt` the member is an operand, whatever the macro does.
  if (Calls.empty() ||
      !llvm::is_contained({tok::l_paren, tok::comma},
                          Spelled.before(Text.Begin).back().Kind) ||
      !llvm::is_contained(
          {tok::r_paren, tok::comma, tok::l_square, tok::period, tok::l_paren},
          Spelled.from(Text.End).front().Kind) ||
      U.Macro.facts(Calls[0].Callee->Text).IsLibraryMacro)
    return false;
  // The parse itself shows what the one definition of a macro does.
  const auto Definitions =
      U.Macro.possibleDefinitions(Calls[0].Callee->Text, Loc);
  return (Definitions.size() > 1 ||
          !U.Macro.definitionAt(Calls[0].Callee->Text, Loc)) &&
         llvm::any_of(Definitions, [&](const SpelledDefinition &Each) {
           return !Each.Parameters.empty() && mayWrite(U, Each, Calls[0].Index);
         });
}

bool usesMacro(Unit &U, Span Text) {
  return llvm::any_of(Text.tokens(U), [&](const RawToken &T) {
    return T.isIdentifier() &&
           !U.Macro.possibleDefinitions(T.Text, Text.locationOf(U, T.Offset))
                .empty();
  });
}

bool commaWouldSplit(Unit &U, unsigned Offset, Span Function) {
  const SmallVector<Argument> Calls =
      callsAround(U, Function.tokens(U),
                  U.Tokens.of(Function.File).from(Offset).take_front());
  return !Calls.empty() &&
         !U.Macro
              .possibleDefinitions(Calls.front().Callee->Text,
                                   Function.locationOf(U, Offset))
              .empty();
}

} // namespace clang::tidy::gpu
