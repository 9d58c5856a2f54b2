#include "checks/fixes/hoisting/Journey.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/Namesakes.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/UnseenEffects.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu {
namespace {

bool mayHoldKernel(QualType Type) {
  return Type.isNull() || Type->isDependentType() ||
         anyTypeWithin(Type, [](QualType Each) {
           return recordOf(Each) && recordOf(Each)->isLambda();
         });
}

bool isLoop(const Stmt *S) {
  return isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S);
}

/// Any other constructor may launch the field that holds the kernel, or
/// register its object for later.
bool onlyFillsFields(const Routine &Constructor) {
  const auto *Body = dyn_cast<CompoundStmt>(Constructor.Roots.back());
  return Body && Body->body_empty() && Constructor.Class->getNumBases() == 0 &&
         llvm::none_of(Constructor.Expressions, llvm::IsaPred<CXXThisExpr>);
}

/// Each step is false if the kernel may get out of sight, at Lost.
class Tracker {
public:
  Tracker(Analysis &A, const Slot &Start)
      : U(A.U), Where(A.Where), Start(Start) {}

  OrRefusal<Journey> track(const Routine &Kernel) {
    markWay(Start.Node, *Start.In);
    Repeats =
        isLoop(Start.Node) || (Kernel.Parent != Start.In && !Kernel.LoopMacro);
    for (const Routine *R = &Kernel; R != Start.In; R = R->Parent) {
      if (!followRoutine(*R))
        return Refusal{Lost, "the kernel may be launched later, when a copy "
                             "made here is out of date"};
      if (R != &Kernel)
        Result.Steps.push_back({R->Roots.back(), R});
    }
    for (const auto &[In, Way] : Ways)
      addStepsOf(*In, Way);
    return std::move(Result);
  }

private:
  using StatementSet = llvm::DenseSet<const Stmt *>;

  bool lose(SourceLocation Loc) {
    Lost = Loc;
    return false;
  }

  void markWay(const Stmt *S, const Routine &In) {
    for (; S; S = U.Code.parentOf(S, In))
      Ways[&In].insert(S);
  }

  /// A loop macro's body runs where it stands.
  bool followRoutine(const Routine &Nested) {
    if (Nested.Lambda)
      return follow({Nested.Lambda, Nested.Parent});
    markWay(Nested.node(), *Nested.Parent);
    return true;
  }

  bool follow(Site Value) {
    const Routine &In = *Value.In;
    if (!Followed.insert({Value.Node, &In}).second)
      return true;
    markWay(Value.Node, In);
    // A functor around the kernel may launch it as it dies.
    if (const CXXRecordDecl *Class = recordOf(Value.Node->getType());
        Class && Class->hasDefinition() && !U.Name.of(Class).Library &&
        Class->getDestructor() && Class->getDestructor()->isUserProvided())
      return lose(Class->getDestructor()->getLocation());
    const Stmt *Parent = U.Code.consumerOf(Value.Node, In);
    if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Parent))
      return llvm::all_of(Declarations->decls(), [&](const Decl *Each) {
        const auto *Variable = dyn_cast<VarDecl>(Each);
        return !Variable || bare(Variable->getInit()) != bare(Value.Node) ||
               hold(*Variable, In);
      });
    if (!Parent && isa_and_nonnull<CXXConstructorDecl>(In.Function) &&
        !onlyFillsFields(In))
      return lose(In.Function->getLocation());
    const auto *Outer = dyn_cast_or_null<Expr>(Parent);
    if (!Outer)
      return !isa_and_nonnull<ReturnStmt>(Parent) ||
             lose(Parent->getBeginLoc());
    if (const Call *C = U.Code.callAt({Outer, &In});
        C && bare(Outer) != bare(Value.Node))
      return followCall(*C, Value.Node);
    if (const auto *Cast = dyn_cast<CastExpr>(Outer);
        Cast && Cast->getCastKind() == CK_ToVoid)
      return true;
    if (const auto Access = asMemberAccess(*Outer, In.Class)) {
      const auto *Next = dyn_cast_or_null<Expr>(U.Code.parentOf(Outer, In));
      if (const Call *C = U.Code.callAt({Next, &In}); C && !Access->field())
        return followCall(*C, Value.Node);
      return !mayHoldKernel(Outer->getType()) || follow({Outer, &In});
    }
    // An assignment, an init-capture or a cast to `void *` puts it out of
    // sight.
    if (isa<BinaryOperator, LambdaExpr, CXXNewExpr>(Outer) ||
        !mayHoldKernel(Outer->getType()))
      return lose(Outer->getExprLoc());
    return follow({Outer, &In});
  }

  bool followCall(const Call &C, const Expr *Value) {
    Result.Carriers.insert(C.Node);
    if (C.Object == Value)
      return (C.named() ? isLambdaCallOperator(C.named())
                        : !asMemberAccess(*cast<CallExpr>(C.Node)->getCallee(),
                                          C.In->Class)) ||
             lose(C.NameLoc);
    const NameFacts &Facts = U.Name.of(C.named());
    if (C.LaunchesFunction || (Facts.Launches && !Facts.Launches->Deferred &&
                               !isAddedToLibrary(U, *C.named())))
      return true;
    if (C.Candidates.empty() || Facts.Launches || mayCallAnother(U, C) ||
        hasChosenArgument(C, *Value))
      return lose(C.NameLoc);
    const unsigned Index = llvm::find(C.Arguments, Value) - C.Arguments.begin();
    // An iterator or a functor that is made from the kernel carries it on.
    const bool MakesCarrier =
        !C.Node->isTypeDependent() && mayHoldKernel(C.Node->getType());
    const bool IsLibraryAdaptor = MakesCarrier && Facts.Library &&
                                  C.Node->isPRValue() &&
                                  !U.Name.ofType(C.Node->getType()).Owner;
    for (const FunctionDecl *Callee : C.Candidates)
      if (!IsLibraryAdaptor && !followInto(*Callee, Index))
        return Lost.isValid() ? false : lose(C.NameLoc);
    return MakesCarrier ? follow({C.Node, C.In})
                        : !isa<CXXConstructExpr>(C.Node) || lose(C.NameLoc);
  }

  /// As a tag that #if picks, which selects another overload.
  bool hasChosenArgument(const Call &C, const Expr &Value) {
    const FunctionDecl *Scope = C.In->outermost().Function;
    const Span Whole = Span::of(U, C.Node->getSourceRange());
    const Span Given = Span::of(U, Value.getSourceRange());
    return Scope &&
           (dependsOnChoice(
                U,
                {Whole.File, Whole.Begin, std::max(Whole.Begin, Given.Begin)},
                *Scope) ||
            dependsOnChoice(
                U, {Whole.File, std::min(Whole.End, Given.End), Whole.End},
                *Scope));
  }

  bool followInto(const FunctionDecl &Callee, unsigned Index) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
    const Routine *Body = U.Code.routineOf(&Callee);
    if (!Body || Body->IsInSystemHeader || (Method && Method->isVirtual()) ||
        isa<CoroutineBodyStmt>(Body->Roots.back()) ||
        !alternativesOf(U, Callee).empty())
      return false;
    const ParmVarDecl *Parameter = parameterFor(*Body->Function, Index);
    if (Repeats)
      Reentered.insert(Body);
    return Parameter && hold(*Parameter, *Body);
  }

  /// What a kernel does is judged with its launch. A marker alone does not make
  /// one: the host may call `newton(residual, m_temperature)` too.
  bool isOnlyLaunched(const Routine &R) {
    return U.markerOf(R).forDevice() && Where.runsOnDevice(R) &&
           !Where.runsOnHost(R);
  }

  bool hold(const VarDecl &Variable, const Routine &In) {
    if (!Variable.hasLocalStorage() || isa<DecompositionDecl>(Variable))
      return lose(Variable.getLocation());
    if (!Holders.insert(&Variable).second)
      return true;
    Result.IsHeld |= &In == Start.In;
    const llvm::SaveAndRestore Again(Repeats,
                                     Repeats || isUsedRepeatedly(Variable, In));
    for (const Site At : U.Code.usesOf(&Variable)) {
      for (const Routine *R = At.In; R != &In; R = R->Parent) {
        if (!followRoutine(*R))
          return false;
        if (!isOnlyLaunched(*R) && !R->LoopMacro)
          Result.Steps.push_back({R->Roots.back(), R});
      }
      if ((At.In == &In || !isOnlyLaunched(*At.In)) && !follow(At))
        return false;
    }
    return holdInDiscardedBranches(Variable, In) &&
           holdInOtherBuilds(Variable, In);
  }

  bool isUsedRepeatedly(const VarDecl &Variable, const Routine &In) {
    const ArrayRef<Site> Uses = U.Code.usesOf(&Variable);
    if (Uses.size() != 1 || Uses[0].In != &In ||
        spellsGoto(Span::covering(U, In.range())))
      return true;
    for (const Stmt *S = Uses[0].Node; S; S = U.Code.parentOf(S, In))
      if (isLoop(S))
        return true;
    return false;
  }

  bool spellsGoto(Span Text) {
    return llvm::any_of(Text.tokens(U),
                        [](const RawToken &T) { return T.Text == "goto"; });
  }

  /// `if constexpr (STAGES > 1) launch(kernel);` runs in another build.
  bool holdInDiscardedBranches(const VarDecl &Variable, const Routine &In) {
    const auto NamesIt = [&](const Stmt &S) {
      const auto *Name = dyn_cast<DeclRefExpr>(&S);
      return Name && Name->getDecl() == &Variable;
    };
    return !anyNode(In.Roots.back(), [&](const Stmt &S) {
      const auto *If = dyn_cast<IfStmt>(&S);
      const std::optional<bool> Taken =
          If && If->isConstexpr() ? constantCondition(If->getCond(), U.Context)
                                  : std::nullopt;
      const Stmt *Other = !Taken   ? nullptr
                          : *Taken ? If->getElse()
                                   : If->getThen();
      if (!anyNode(Other, NamesIt))
        return false;
      Reentered.insert(&In);
      const Span Text = Span::covering(U, Other->getSourceRange());
      return !isPlainlyHarmless(
                 U, {Text.File, Text.tokens(U), Other->getBeginLoc()},
                 Variable.getName()) &&
             !lose(Other->getBeginLoc());
    });
  }

  bool holdInOtherBuilds(const VarDecl &Variable, const Routine &In) {
    Span Scope = &In == Start.In ? Start.Rest : Span::covering(U, In.range());
    for (const Excerpt &Unseen : unseenText(U, Scope))
      for (const RawToken &T : Unseen.Tokens)
        if (llvm::is_contained({"for", "while", "do", "goto"}, T.Text)) {
          Reentered.insert(&In);
        } else if (llvm::is_contained({"static", "thread_local"}, T.Text) &&
                   &In != Start.In && !isa<ParmVarDecl>(Variable)) {
          return lose(Unseen.Loc);
        } else if (T.Text == Variable.getName() && Unseen.isPlain(T)) {
          // A wrapper's other back ends run it at once, as this one does.
          if (&In == Start.In || !isPlainlyHarmless(U, Unseen, T.Text))
            return lose(Unseen.Loc);
          Result.Holders.insert(T.Text);
          Reentered.insert(&In);
        }
    // Another instantiation may take the branch that this one discards.
    const Routine *Template =
        isa<ParmVarDecl>(Variable) && spellsIfConstexpr(Scope.tokens(U))
            ? templateOf(U, In)
            : nullptr;
    return !Template || llvm::all_of(Template->Function->parameters(),
                                     [&](const ParmVarDecl *Each) {
                                       return Each->getLocation() !=
                                                  Variable.getLocation() ||
                                              hold(*Each, *Template);
                                     });
  }

  void addStepsOf(const Routine &In, const StatementSet &Way) {
    const bool IsStart = &In == Start.In;
    // A lambda around the kernel, or around a use of it, counts as a whole.
    if (!IsStart && In.Parent &&
        llvm::any_of(Result.Steps, [&](auto Each) { return Each.In == &In; }))
      return;
    SmallVector<const Stmt *> All(In.Roots.begin(), In.Roots.end());
    Span Text = Span::covering(U, In.Roots.back()->getSourceRange());
    if (IsStart) {
      All = {Start.Node};
      llvm::append_range(All, Start.Following);
      Text = Start.Rest;
    }
    const size_t First = Result.Steps.size();
    if (Reentered.contains(&In) ||
        ((!IsStart || Result.IsHeld) && spellsGoto(Text))) {
      for (const Stmt *Each : All)
        Result.Steps.push_back({Each, &In});
    } else {
      addUpToLast(All, In, Way);
      Text.End = Text.Begin;
      for (const Journey::Step &Each : ArrayRef(Result.Steps).drop_front(First))
        Text.End = std::max(Text.End,
                            Span::covering(U, Each.Code->getSourceRange()).End);
    }
    Result.Text.push_back(Text);
  }

  /// What follows the last launch does not matter, unless a loop brings it
  /// back.
  void addUpToLast(ArrayRef<const Stmt *> Sequence, const Routine &In,
                   const StatementSet &Way) {
    while (!Sequence.empty() && !Way.contains(Sequence.back()))
      Sequence = Sequence.drop_back();
    if (Sequence.empty())
      return;
    for (const Stmt *Each : Sequence.drop_back())
      if (Each)
        Result.Steps.push_back({Each, &In});
    if (const auto *Block = dyn_cast<CompoundStmt>(Sequence.back()))
      return addUpToLast({Block->body_begin(), Block->size()}, In, Way);
    // In `m_total = sum(kernel)`, the store follows the launch.
    if (const auto *Whole = dyn_cast<Expr>(Sequence.back())) {
      if (const auto *Store = dyn_cast<BinaryOperator>(Whole->IgnoreImplicit());
          Store && Store->isAssignmentOp()) {
        Result.Steps.append({{Store->getLHS(), &In}, {Store->getRHS(), &In}});
        return;
      }
      // So does the wait in `launch(kernel).wait()`.
      if (const Call *C = U.Code.callAt({Whole->IgnoreImplicit(), &In});
          C && C->Arguments.empty() && Way.contains(C->Object) &&
          U.Name.of(C->named()).Waits)
        return Result.Steps.push_back({C->Object, &In});
    }
    const auto *If = dyn_cast<IfStmt>(Sequence.back());
    if (!If)
      return Result.Steps.push_back({Sequence.back(), &In});
    for (const Stmt *Each : If->children())
      if (Each == If->getThen() || Each == If->getElse())
        addUpToLast(Each, In, Way);
      else
        Result.Steps.push_back({Each, &In});
  }

  Unit &U;
  Sides &Where;
  const Slot &Start;
  /// In each routine, the statements that hold a use of the kernel.
  llvm::MapVector<const Routine *, StatementSet> Ways;
  llvm::DenseSet<std::pair<const Expr *, const Routine *>> Followed;
  llvm::DenseSet<const VarDecl *> Holders;
  /// The value at hand may be handed on more than once.
  bool Repeats = false;
  /// The routines whose end can come before a launch, in some build.
  llvm::DenseSet<const Routine *> Reentered;
  SourceLocation Lost;
  Journey Result;
};

} // namespace

OrRefusal<Journey> followKernel(Analysis &A, const Routine &Kernel,
                                const Slot &Start) {
  return Tracker(A, Start).track(Kernel);
}

} // namespace clang::tidy::gpu
