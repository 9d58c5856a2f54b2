#include "checks/analysis/build/Reach.h"
#include "checks/analysis/build/Conditions.h"
#include "checks/analysis/program/Errors.h"

namespace clang::tidy::gpu {
namespace {

/// Something that must come out a certain way for a place to run.
struct Gate {
  const Expr *Condition;
  /// Empty for the value of a `switch`.
  std::optional<bool> MustBe;
  const Routine *In;
  bool IsConstexpr = false;
};

bool holdsReturn(Unit &U, const Stmt *Branch, const Routine &In) {
  return Branch && llvm::any_of(In.Returns, [&](const Stmt *Each) {
           while (Each && Each != Branch)
             Each = U.Code.parentOf(Each, In);
           return Each != nullptr;
         });
}

/// `continue;` or `{ ...; break; }`
bool endsInJump(const Stmt *Branch) {
  const auto *Block = dyn_cast_or_null<CompoundStmt>(Branch);
  return isa_and_nonnull<ContinueStmt, BreakStmt>(Block ? Block->body_back()
                                                        : Branch);
}

/// The early exits of \p Block before \p Inner, and the `case` above it.
void addGatesWithin(Unit &U, const CompoundStmt &Block, const Stmt *Inner,
                    const Routine &In, SmallVectorImpl<Gate> &Gates) {
  const Expr *Label = nullptr;
  for (const Stmt *Each : Block.body()) {
    if (isa<SwitchCase>(Each))
      Label = isa<CaseStmt>(Each) ? cast<CaseStmt>(Each)->getLHS() : nullptr;
    if (Each == Inner)
      break;
    if (const auto *If = dyn_cast<IfStmt>(Each))
      for (const bool IsThen : {true, false})
        if (const Stmt *Branch = IsThen ? If->getThen() : If->getElse();
            holdsReturn(U, Branch, In) ||
            (endsInJump(Branch) && If->getCond() &&
             valueOnGpu(U, If->getCond()) != OnGpu::Unrelated))
          Gates.push_back({If->getCond(), !IsThen, &In});
  }
  if (Label && valueOnGpu(U, Label) != OnGpu::Unrelated)
    Gates.push_back({Label, std::nullopt, &In});
}

/// Innermost first. \p Alternative gets a statement around the place that a GPU
/// build has in an `else`.
SmallVector<Gate> gatesOf(Unit &U, Site At,
                          const Stmt **Alternative = nullptr) {
  SmallVector<Gate> Gates;
  const Stmt *Inner = At.Node;
  for (const Routine *In = At.In; In; Inner = In->node(), In = In->Parent)
    for (const Stmt *Outer = U.Code.parentOf(Inner, *In); Outer;
         Inner = Outer, Outer = U.Code.parentOf(Outer, *In)) {
      if (const auto *If = dyn_cast<IfStmt>(Outer)) {
        if (Inner == If->getThen() || Inner == If->getElse())
          Gates.push_back(
              {If->getCond(), Inner == If->getThen(), In, If->isConstexpr()});
      } else if (const auto *Choice = dyn_cast<ConditionalOperator>(Outer)) {
        if (Inner != Choice->getCond())
          Gates.push_back(
              {Choice->getCond(), Inner == Choice->getTrueExpr(), In});
      } else if (const auto *Logical = dyn_cast<BinaryOperator>(Outer)) {
        if (Logical->isLogicalOp() && Inner == Logical->getRHS())
          Gates.push_back(
              {Logical->getLHS(), Logical->getOpcode() == BO_LAnd, In});
      } else if (const auto *Switch = dyn_cast<SwitchStmt>(Outer)) {
        Gates.push_back({Switch->getCond(), std::nullopt, In});
      } else if (const auto *Block = dyn_cast<CompoundStmt>(Outer)) {
        addGatesWithin(U, *Block, Inner, *In, Gates);
        if (Alternative && U.Branches.followsHiddenElse(
                               Inner->getBeginLoc(), Block->getSourceRange()))
          *Alternative = Inner;
      }
    }
  llvm::erase_if(Gates, [](const Gate &Each) { return !Each.Condition; });
  return Gates;
}

/// In a template, as `Traits::value` and `!OnHost` are.
bool isOpenConstant(const Gate &G) {
  const Expr *E = bare(G.Condition);
  return (G.IsConstexpr && E->isValueDependent()) ||
         (E->isValueDependent() && !E->isTypeDependent() &&
          isa<DeclRefExpr, UnaryOperator>(E)) ||
         isa<DependentScopeDeclRefExpr, UnresolvedLookupExpr>(E);
}

Reach through(Unit &U, const Gate &G) {
  const SourceLocation Loc = G.Condition->getBeginLoc();
  const OnGpu Value = valueOnGpu(U, G.Condition);
  const bool IsLabel = isa<ConstantExpr>(G.Condition) && !G.MustBe;
  if (const std::optional<bool> Constant =
          IsLabel ? std::nullopt : constantCondition(G.Condition, U.Context)) {
    if (Value != OnGpu::Unrelated || !isSameInAllBuilds(U, G.Condition))
      return Reach::maybe(Loc, "a constant that a GPU build may set otherwise "
                               "decides whether it runs");
    return G.MustBe && *G.MustBe != *Constant ? Reach::no(Loc) : Reach();
  }
  if (isOpenConstant(G))
    return Reach::maybe(Loc, "a template's argument decides whether it runs");
  const bool IsTakenOnGpu =
      Value == (G.MustBe.value_or(IsLabel) ? OnGpu::True : OnGpu::False) &&
      (G.MustBe || IsLabel);
  return Value == OnGpu::Unrelated || IsTakenOnGpu
             ? Reach()
             : Reach::maybe(Loc, "a test of the side decides whether it runs");
}

/// A caller picks such an overload to say that the data is on the host.
const ParmVarDecl *hostTagOf(Unit &U, const FunctionDecl *Function) {
  if (Function && Function->getOverloadedOperator() != OO_Call)
    for (const ParmVarDecl *Each : Function->parameters())
      if (const CXXRecordDecl *Tag = recordOf(Each->getType());
          isEmptyClass(Each->getType()) &&
          U.Name.of(Tag).NamesSpace == Space::None &&
          U.Name.guessFrom(Tag->getName()).HostMode)
        return Each;
  return nullptr;
}

} // namespace

bool isLeftOutDefault(Unit &U, Site At, Space Side) {
  for (const Stmt *S = At.Node; isa_and_nonnull<Expr>(S);
       S = U.Code.parentOf(S, *At.In))
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S);
        Default && !U.isCompiledFor(Side, Default->getUsedLocation()))
      return true;
  return false;
}

Reach whetherItRuns(Unit &U, Site At, Space Side) {
  const SourceLocation Loc = At.Node->getExprLoc();
  if (!U.isCompiledFor(Side, Loc) || isLeftOutDefault(U, At, Side))
    return Reach::no(Loc);
  if (isNearError(U, At))
    return Reach::maybe(Loc, "the code around it has an error");
  if (const ParmVarDecl *Tag = hostTagOf(U, At.In->outermost().Function))
    return Reach::maybe(Tag->getBeginLoc(),
                        "its function takes a tag for the host");
  const Stmt *Alternative = nullptr;
  const SmallVector<Gate> Gates = gatesOf(U, At, &Alternative);
  Reach Found = Alternative ? Reach::maybe(Alternative->getBeginLoc(),
                                           "a GPU build may take another "
                                           "branch in its place")
                            : Reach();
  for (const Gate &Each : Gates)
    if (Reach Next = through(U, Each); Next.Is > Found.Is)
      Found = std::move(Next);
  return Found;
}

Reach whetherItIsCompiled(Unit &U, Site At, bool SidesOnly) {
  for (const Gate &Each : gatesOf(U, At))
    if (Each.IsConstexpr && (!SidesOnly || comparesSpaces(U, Each.Condition) ||
                             valueOnGpu(U, Each.Condition) != OnGpu::Unrelated))
      if (Reach Found = through(U, Each); !Found.isSure())
        return Found;
  return {};
}

bool runsUnconditionally(Unit &U, Site At) {
  // A kernel's own tests, such as `if (i < n)`, choose among its threads.
  return llvm::all_of(gatesOf(U, At), [&](const Gate &Each) {
    const auto *Comparison = dyn_cast<BinaryOperator>(bare(Each.Condition));
    return Each.In->Parent && Comparison && Comparison->isRelationalOp();
  });
}

bool isUnderFalseConstant(Unit &U, Site At) {
  return llvm::any_of(gatesOf(U, At), [&](const Gate &Each) {
    return Each.MustBe &&
           constantCondition(Each.Condition, U.Context) == !*Each.MustBe;
  });
}

bool isUnderFlag(Unit &U, Site At) {
  return llvm::any_of(gatesOf(U, At), [](const Gate &Each) {
    return testsFlag(Each.Condition);
  });
}

bool isRuledOutByArguments(Unit &U, Site At, const Call &Entered) {
  const FunctionDecl *Function = At.In->Function;
  if (!Function || At.In->IsTemplate ||
      U.Code.routineOf(Entered.Callee) != At.In ||
      Entered.Arguments.size() != Function->getNumParams() ||
      llvm::any_of(Entered.Arguments,
                   [](const Expr *E) { return E->isValueDependent(); }))
    return false;
  const std::function<bool(const Stmt *)> IsSettled = [&](const Stmt *S) {
    const auto *Name = dyn_cast_or_null<DeclRefExpr>(S);
    const auto *Parameter =
        Name ? dyn_cast<ParmVarDecl>(Name->getDecl()) : nullptr;
    if (!Parameter)
      return Name ? isa<EnumConstantDecl>(Name->getDecl())
                  : S && !isa<CallExpr, MemberExpr>(S) &&
                        llvm::all_of(S->children(), IsSettled);
    const Expr *Given =
        bare(Entered.argument(Parameter->getFunctionScopeIndex()));
    const auto *Enumerator = dyn_cast_or_null<DeclRefExpr>(Given);
    return Given &&
           (Enumerator && isa<EnumConstantDecl>(Enumerator->getDecl())
                ? U.Branches.ofToken(Given->getBeginLoc()) == LeftOut::No &&
                      Given->getBeginLoc().isFileID()
                : isSameInAllBuilds(U, Given)) &&
           llvm::none_of(U.Code.usesOf(Parameter),
                         [&](Site Use) { return U.useOf(Use).mayWrite(); });
  };
  return llvm::any_of(gatesOf(U, At), [&](const Gate &Each) {
    APValue Value;
    return Each.MustBe && !Each.Condition->isValueDependent() &&
           IsSettled(Each.Condition) &&
           Each.Condition->EvaluateWithSubstitution(Value, U.Context, Function,
                                                    Entered.Arguments) &&
           Value.isInt() && Value.getInt().getBoolValue() != *Each.MustBe;
  });
}

} // namespace clang::tidy::gpu
