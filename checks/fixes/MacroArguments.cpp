#include "checks/fixes/MacroArguments.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/UnseenEffects.h"
#include <set>

namespace clang::tidy::gpu {
namespace {

/// The place of some tokens in parentheses: of a macro, of any other call, or
/// of none.
struct Argument {
  /// Null unless a name leads to them.
  const RawToken *Callee;
  /// Other parentheses come first, as in `PICK(n)(x)`.
  bool IsOfResult;
  /// None if an #if may leave some commas out.
  std::optional<unsigned> Index;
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
      InCode.FollowsDirective |= T.InDirective;
      Places.push_back(Now);
      if (T.is(tok::l_paren))
        Now = {&T};
      else if (T.is(tok::r_paren) && Now.Open)
        Now = placeOf(*Now.Open);
      else if (T.is(tok::comma) && Now.Index)
        Now.Index =
            Now.FollowsDirective ? std::nullopt : std::optional(*Now.Index + 1);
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
    const bool AtEdge = Separates(Part.begin() - 1, tok::l_paren) ||
                        Separates(Part.end(), tok::r_paren);
    for (Place At = placeOf(*Part.begin()); At.Open; At = placeOf(*At.Open)) {
      const RawToken *Head = At.Open;
      while (Head != All.begin() && Head[-1].is(tok::r_paren) &&
             placeOf(Head[-1]).Open)
        Head = placeOf(Head[-1]).Open;
      Found.push_back(
          {Head != All.begin() && Head[-1].isIdentifier() ? Head - 1 : nullptr,
           Head != At.Open, At.Index, AtEdge});
    }
    return Found;
  }

private:
  struct Place {
    const RawToken *Open = nullptr;
    std::optional<unsigned> Index = 0;
    bool FollowsDirective = false;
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

/// The innermost that is written as `name(...)`.
std::optional<Argument> plainCallAround(Unit &U, ArrayRef<RawToken> All,
                                        ArrayRef<RawToken> Part) {
  for (const Argument &Each : callsAround(U, All, Part))
    if (Each.Callee && !Each.IsOfResult)
      return Each;
  return std::nullopt;
}

StringRef parameterTaking(const SpelledDefinition &Macro, unsigned Index) {
  StringRef Name;
  for (const RawToken &T : Macro.Parameters.drop_front()) {
    if (T.is(tok::ellipsis))
      return Name.empty() ? "__VA_ARGS__" : Name;
    if (T.is(tok::comma) && Index-- == 0)
      return Name;
    Name = T.isIdentifier() ? T.Text : "";
  }
  return Name;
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

bool takesArgument(const Excerpt &Body, const RawToken &T) {
  return T.isIdentifier() && (Body.isParameter(T) || T.Text == "__VA_ARGS__");
}

bool mayTake(const Excerpt &Body, const RawToken &T,
             std::optional<unsigned> Index) {
  return Index ? T.Text == parameterTaking(*Body.Macro, *Index)
               : takesArgument(Body, T);
}

/// How some text reaches a macro.
struct Way {
  /// None if any parameter may take it.
  std::optional<unsigned> Index;
  bool AtEdge = false;
  /// As in `DEBUG((x))`.
  bool IsInTuple = false;
};

/// Follows some text through the macros around it.
class ArgumentJudge {
public:
  ArgumentJudge(Unit &U, SourceLocation Loc) : U(U), Loc(Loc) {}

  /// \p Part lies in \p Text, which is a function or a macro's body.
  bool onlyEvaluates(const Excerpt &Text, ArrayRef<RawToken> Part, Way How) {
    for (const Argument &Each : callsAround(U, Text.Tokens, Part)) {
      How.AtEdge &= Each.AtEdge;
      How.IsInTuple |= !Each.Callee;
      if (!Each.Callee)
        continue;
      if (isComputed(Text, *Each.Callee) ||
          (Each.IsOfResult && isMacro(Each.Callee->Text)))
        return false;
      // What a body hands on is expanded first, and may bring commas.
      How.Index = Text.Macro ? std::nullopt : Each.Index;
      if (!onlyEvaluates(Each.Callee->Text, How))
        return false;
      if (!isMacro(Each.Callee->Text))
        How = {};
    }
    return true;
  }

private:
  bool isMacro(StringRef Name) {
    return !U.Macro.possibleDefinitions(Name, Loc).empty();
  }

  /// `APPLY(QUOTE, x)` and `LEVEL_##n(x)` name their macro elsewhere.
  static bool isComputed(const Excerpt &Text, const RawToken &Callee) {
    return Text.Macro &&
           (takesArgument(Text, Callee) || Callee.Text == "__VA_OPT__" ||
            (&Callee != Text.Tokens.begin() &&
             (&Callee)[-1].is(tok::hashhash)));
  }

  bool onlyEvaluates(StringRef Name, Way How) {
    const MacroFacts &Facts = U.Macro.facts(Name);
    // A macro is not expanded within itself.
    if (Facts.StartsKernel || Facts.Loop || llvm::is_contained(Active, Name))
      return true;
    if (!How.Index && !Judged.insert({Name, How.AtEdge, How.IsInTuple}).second)
      return true;
    if (mayBeDefinedUnseen(U, Name, Loc))
      return false;
    Active.push_back(Name);
    const bool Result = llvm::all_of(U.Macro.possibleDefinitions(Name, Loc),
                                     [&](const SpelledDefinition &Each) {
                                       return onlyEvaluates(Each, How);
                                     });
    Active.pop_back();
    return Result;
  }

  bool onlyEvaluates(const SpelledDefinition &Macro, Way How) {
    const Excerpt Text{{}, Macro.Body, Loc, Macro};
    // In `SHOW EMPTY (x)`, the parentheses go to whatever comes before.
    if (Macro.Parameters.empty())
      return !Macro.Body.empty() && endsInEvaluator(Text, Macro.Body, How);
    for (const RawToken &T : Macro.Body) {
      if (!mayTake(Text, T, How.Index))
        continue;
      const ArrayRef<RawToken> Before(Macro.Body.begin(), &T);
      // In `#define DEBUG(args) SHOW args`, the argument brings parentheses.
      if ((!Before.empty() && Before.back().is(tok::hash)) ||
          (How.AtEdge && hasAnotherRole(Macro.Body, T)) ||
          (How.IsInTuple &&
           !endsInEvaluator(Text, Before, {std::nullopt, How.AtEdge, true})) ||
          !onlyEvaluates(Text, T, How))
        return false;
    }
    return true;
  }

  /// Whether parentheses after \p Before, a part of \p Text, would only be
  /// evaluated.
  bool endsInEvaluator(const Excerpt &Text, ArrayRef<RawToken> Before,
                       Way How) {
    if (Before.empty())
      return true;
    if (Before.back().isIdentifier())
      return !isComputed(Text, Before.back()) &&
             onlyEvaluates(Before.back().Text, How);
    if (!Before.back().is(tok::r_paren))
      return true;
    const SmallVector<Argument> Closed =
        callsAround(U, Text.Tokens, Before.back());
    const RawToken *Callee = Closed.empty() ? nullptr : Closed[0].Callee;
    return !Callee || !(takesArgument(Text, *Callee) || isMacro(Callee->Text));
  }

  Unit &U;
  SourceLocation Loc;
  SmallVector<StringRef> Active;
  /// With all their parameters.
  std::set<std::tuple<StringRef, bool, bool>> Judged;
};

} // namespace

bool isOnlyEvaluated(Unit &U, Span Text, Span Function) {
  return Text.File == Function.File && Function.contains(Text.Begin) &&
         ArgumentJudge(U, Text.locationOf(U, Text.Begin))
             .onlyEvaluates({Function.File, Function.tokens(U)}, Text.tokens(U),
                            {std::nullopt, true});
}

static bool mayWrite(Unit &U, const SpelledDefinition &Macro,
                     std::optional<unsigned> Index) {
  const Excerpt Text = Excerpt::ofMacro(U, Macro, Macro.Loc);
  return llvm::any_of(Macro.Body, [&](const RawToken &T) {
    if (!mayTake(Text, T, Index))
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
    const std::optional<Argument> Call =
        plainCallAround(U, Macro.Body, {Before + 1, After});
    const bool IsHandedOn =
        (Is(Before, tok::l_paren) || Is(Before, tok::comma)) &&
        (Is(After, tok::r_paren) || Is(After, tok::comma)) && Call &&
        U.Context.Idents.get(Call->Callee->Text).getTokenID() ==
            tok::identifier &&
        !U.Name.ofText(Text.qualifiedName(*Call->Callee)).IsDeviceApi &&
        U.Macro.possibleDefinitions(Call->Callee->Text, Macro.Loc).empty();
    return IsHandedOn || Is(Before, tok::amp) || Is(Before, tok::plusplus) ||
           Is(Before, tok::minusminus) ||
           (After < Macro.Body.end() && assigns(*After));
  });
}

bool mayBeWritten(Unit &U, Span Text, Span Function) {
  const SourceLocation Loc = Text.locationOf(U, Text.Begin);
  const std::optional<Argument> Call =
      plainCallAround(U, Function.tokens(U), Text.tokens(U));
  const FileTokens &Spelled = U.Tokens.of(Text.File);
  // In `2 * m_dt` the member is an operand, whatever the macro does.
  if (!Call ||
      !llvm::is_contained({tok::l_paren, tok::comma},
                          Spelled.before(Text.Begin).back().Kind) ||
      !llvm::is_contained(
          {tok::r_paren, tok::comma, tok::l_square, tok::period, tok::l_paren},
          Spelled.from(Text.End).front().Kind) ||
      U.Macro.facts(Call->Callee->Text).IsLibraryMacro)
    return false;
  // The parse itself shows what the one definition of a macro does.
  const auto Definitions = U.Macro.possibleDefinitions(Call->Callee->Text, Loc);
  return (Definitions.size() > 1 ||
          !U.Macro.definitionAt(Call->Callee->Text, Loc)) &&
         llvm::any_of(Definitions, [&](const SpelledDefinition &Each) {
           return !Each.Parameters.empty() && mayWrite(U, Each, Call->Index);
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
  const std::optional<Argument> Call =
      plainCallAround(U, Function.tokens(U),
                      U.Tokens.of(Function.File).from(Offset).take_front());
  return Call && !U.Macro
                      .possibleDefinitions(Call->Callee->Text,
                                           Function.locationOf(U, Offset))
                      .empty();
}

} // namespace clang::tidy::gpu
