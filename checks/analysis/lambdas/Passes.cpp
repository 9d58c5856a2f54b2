#include "checks/analysis/lambdas/Passes.h"
#include "llvm/ADT/MapVector.h"

namespace clang::tidy::gpu {
namespace {

/// A parse has only one pass's code, so this reads the text as well.
class PassComparer {
public:
  PassComparer(Unit &U, const Routine &Closure)
      : U(U), Closure(Closure), Begin(Closure.Roots.back()->getBeginLoc()),
        File(U.Sources.getFileID(U.Sources.getExpansionLoc(Begin))),
        Tokens(U.Tokens.covering(Closure.Roots.back()->getSourceRange())) {}

  std::optional<Restriction> compare(ArrayRef<Mention> Mentions) {
    if (!readPasses())
      return std::nullopt;
    for (const Mention &Each : Mentions) {
      Parsed.insert(U.Sources.getFileLoc(Each.Loc));
      note(Each.Variable, Each.IsListed ? Space::Both : passAt(Each.Loc),
           Each.Loc);
    }
    for (size_t I = 0; I < Tokens.size(); ++I)
      readToken(I);
    for (const auto &[Variable, Used] : Uses)
      if ((Used.Pass == Space::Host || Used.Pass == Space::Device) &&
          !mayBeFolded(Variable))
        return Restriction{Used.Pass == Space::Host
                               ? Restriction::Rule::CapturedOnHostOnly
                               : Restriction::Rule::CapturedOnDeviceOnly,
                           Used.First, Variable};
    return std::nullopt;
  }

private:
  struct UsedIn {
    /// Host or Device while all uses are in that pass alone.
    Space Pass = Space::None;
    SourceLocation First;
  };

  SourceLocation locationOf(size_t Index) const {
    return U.Sources.getComposedLoc(File, Tokens[Index].Offset);
  }

  Space passOfMacro(StringRef Name) {
    const MacroFacts &Facts = U.Macro.facts(Name);
    if (Facts.IsHostOnly || Facts.IsDeviceOnly)
      return Facts.IsHostOnly ? Space::Host : Space::Device;
    return Space::Unknown;
  }

  /// Fills Passes, and returns whether any token is for one pass alone. Unknown
  /// stands for text that may not be compiled at all.
  bool readPasses() {
    // What each open parenthesis says of its contents; Both says nothing.
    SmallVector<Space, 8> Open{Space::Both};
    int Conditionals = 0;
    for (size_t I = 0; I < Tokens.size(); ++I) {
      const StringRef Text = Tokens[I].Text;
      if (I > 0 && Tokens[I - 1].is(tok::hash))
        Conditionals +=
            Text.starts_with("if") - (Text == "endif" && Conditionals > 0);
      if (Tokens[I].is(tok::r_paren) && Open.size() > 1)
        Open.pop_back();
      if (Conditionals == 0)
        Passes.push_back(Open.back());
      else if (Conditionals == 1 && Open.back() == Space::Both)
        Passes.push_back(U.Branches.passOf(locationOf(I)));
      else
        Passes.push_back(Space::Unknown);
      if (Tokens[I].is(tok::l_paren))
        Open.push_back(I > 0 && isMacroCall(I - 1)
                           ? passOfMacro(Tokens[I - 1].Text)
                           : Open.back());
    }
    return llvm::is_contained(Passes, Space::Host) ||
           llvm::is_contained(Passes, Space::Device);
  }

  bool isMacroCall(size_t Index) {
    return Tokens[Index].isIdentifier() &&
           U.Macro.definitionAt(Tokens[Index].Text, Begin);
  }

  Space passAt(SourceLocation Loc) {
    for (const MacroCall &Call : U.Macro.callsAround(Loc))
      if (passOfMacro(Call.Name) != Space::Unknown)
        return passOfMacro(Call.Name);
    return U.Branches.passOf(Loc);
  }

  void note(const VarDecl *Variable, Space Pass, SourceLocation Loc) {
    UsedIn &Used = Uses[Variable];
    Used.Pass = join(Used.Pass, Pass);
    if (Used.First.isInvalid())
      Used.First = Loc;
  }

  bool looksDeclared(size_t Index) const {
    if (Index == 0 || Index + 1 == Tokens.size())
      return false;
    const RawToken &Before = Tokens[Index - 1];
    if (Before.isIdentifier())
      return !Before.InDirective &&
             !llvm::is_contained({"return", "else", "do"}, Before.Text);
    return llvm::is_contained({"*", "&", "&&", ">", ","}, Before.Text) &&
           llvm::is_contained({"=", "{", ":"}, Tokens[Index + 1].Text);
  }

  void readToken(size_t Index) {
    if (!isPlainName(Tokens, Index) || Parsed.contains(locationOf(Index)))
      return;
    const StringRef Name = Tokens[Index].Text;
    if (U.Macro.definitionAt(Name, Begin))
      return readMacro(Index);
    if (const std::optional<const VarDecl *> Captured = captureNamed(Name))
      note(*Captured, looksDeclared(Index) ? Space::Unknown : Passes[Index],
           locationOf(Index));
  }

  /// The body of a project's macro may name any variable.
  void readMacro(size_t Index) {
    const MacroInfo *Macro = U.Macro.definitionAt(Tokens[Index].Text, Begin);
    if (U.Sources.isInSystemHeader(Macro->getDefinitionLoc()))
      return;
    for (const SpelledDefinition &Each : U.Macro.definitionsBeside(
             Tokens[Index].Text, Macro->getDefinitionLoc()))
      for (const RawToken &T : Each.Body)
        if (const auto Captured = captureNamed(T.Text))
          note(*Captured, Space::Unknown, locationOf(Index));
  }

  /// What using the name in the lambda captures; null is 'this'.
  std::optional<const VarDecl *> captureNamed(StringRef Name) {
    if (Name == "this")
      return nullptr;
    for (const Routine *R = &Closure; R->Parent; R = R->Parent)
      if (const VarDecl *Local = localBefore(R->node(), *R->Parent, Name))
        return Local->hasLocalStorage() ? std::optional(Local) : std::nullopt;
    const auto Members =
        lookUpMember(Closure.Class, &U.Context.Idents.get(Name));
    if (!Members.empty() && llvm::all_of(Members, [](const NamedDecl *Each) {
          return Each->isCXXInstanceMember();
        }))
      return nullptr;
    return std::nullopt;
  }

  /// The variable of \p In that the name means at \p Inner.
  const VarDecl *localBefore(const Stmt *Inner, const Routine &In,
                             StringRef Name) {
    const auto Named = [&](const auto &Declarations) -> const VarDecl * {
      for (const Decl *Each : Declarations)
        if (const auto *Variable = dyn_cast<VarDecl>(Each);
            Variable && Variable->getIdentifier() &&
            Variable->getName() == Name)
          return Variable;
      return nullptr;
    };
    for (const Stmt *Outer = U.Code.parentOf(Inner, In); Outer;
         Inner = Outer, Outer = U.Code.parentOf(Outer, In))
      for (const Stmt *Earlier : Outer->children()) {
        if (Earlier == Inner)
          break;
        if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Earlier))
          if (const VarDecl *Found = Named(Declarations->decls()))
            return Found;
      }
    return In.Function ? Named(In.Function->parameters()) : nullptr;
  }

  /// As an array bound or a template argument, a constant is not captured.
  bool mayBeFolded(const VarDecl *Variable) const {
    return Variable && !isa<ParmVarDecl>(Variable) &&
           !Variable->getType()->isReferenceType() &&
           Variable->mightBeUsableInConstantExpressions(U.Context) &&
           (!Variable->hasInit() || Variable->getInit()->isValueDependent() ||
            Variable->isUsableInConstantExpressions(U.Context));
  }

  Unit &U;
  const Routine &Closure;
  SourceLocation Begin;
  FileID File;
  ArrayRef<RawToken> Tokens;
  std::vector<Space> Passes;
  llvm::DenseSet<SourceLocation> Parsed;
  llvm::MapVector<const VarDecl *, UsedIn> Uses;
};

} // namespace

std::optional<Restriction> findPassDifference(Unit &U, const Routine &Closure,
                                              ArrayRef<Mention> Mentions) {
  const bool CapturesImplicitly =
      !Closure.Lambda || Closure.Lambda->getCaptureDefault() != LCD_None;
  // Both passes may have their own version of the whole lambda.
  if (!CapturesImplicitly ||
      U.Branches.passOf(Closure.location()) != Space::Both)
    return std::nullopt;
  return PassComparer(U, Closure).compare(Mentions);
}

} // namespace clang::tidy::gpu
