#include "checks/team-race/Merging.h"
#include "checks/analysis/calls/Resolver.h"
#include "checks/libraries/ShapeRole.h"
#include "checks/support/LLVMVersions.h"
#include "checks/team-race/Touches.h"

namespace clang::tidy::gpu {
namespace {

class MergeFinder {
public:
  MergeFinder(Unit &U, const TeamRanges &Ranges, const TeamRange &Range)
      : U(U), Ranges(Ranges), Range(Range), Library(*Range.Library) {}

  bool startsPerThread(const VarDecl &Local) {
    const Routine &In = *U.Code.declarerOf(&Local);
    return !isa<ParmVarDecl>(Local) && Local.hasInit() &&
           (namesThread(Local.getInit()) ||
            combines(*bare(Local.getInit()), In));
  }

  bool isMerged(Site Value, unsigned Depth) {
    constexpr unsigned MaxSteps = 3;
    if (Depth > MaxSteps || Ranges.runsOnce(*Value.In, Range))
      return false;
    for (const Stmt *S = Value.Node; S; S = U.Code.parentOf(S, *Value.In))
      if (const auto *If = dyn_cast<IfStmt>(S);
          If && namesThread(If->getCond()))
        return false;
    const Stmt *Inner = Value.Node;
    for (const Stmt *Outer = U.Code.parentOf(Inner, *Value.In); Outer;
         Inner = Outer, Outer = U.Code.parentOf(Outer, *Value.In)) {
      const auto *E = dyn_cast<Expr>(Outer);
      if (!E)
        return isMergedBy(*Outer, *Inner, Value, Depth);
      if (combines(*E, *Value.In) || storesApart(*E, *Inner, *Value.In))
        return true;
      if (const VarDecl *Next = receiverOf(*E, *Inner, *Value.In);
          Next && isAnyUseMerged(*Next, Depth))
        return true;
    }
    return false;
  }

private:
  bool isAnyUseMerged(const VarDecl &Holder, unsigned Depth) {
    return llvm::any_of(U.Code.usesOf(&Holder),
                        [&](Site Next) { return isMerged(Next, Depth + 1); });
  }

  /// The local or the helper's parameter to which \p E gives \p From.
  const VarDecl *receiverOf(const Expr &E, const Stmt &From,
                            const Routine &In) {
    if (const auto *Store = dyn_cast<BinaryOperator>(&E))
      return Store->isAssignmentOp() && Store->getRHS() == &From
                 ? variableOf(Store->getLHS())
                 : nullptr;
    const Call *C = U.Code.callAt({&E, &In});
    if (!C || U.Name.of(C->named()).Library)
      return nullptr;
    const Routine *Body = resolve(U, *C).Body;
    const auto *Position = llvm::find(C->Arguments, &From);
    return Body && Position != C->Arguments.end()
               ? parameterFor(*Body->Function, Position - C->Arguments.begin())
               : nullptr;
  }

  /// Whether the test holds just where the flag has left its first value:
  /// `failed`, `errors > 0`, or `!ok` after `ok = true`.
  bool testsRaisedFlag(const IfStmt &If, const Expr &Flag) {
    const Expr *Test = bare(If.getCond());
    if (Test == &Flag)
      return true;
    const VarDecl *Local = variableOf(&Flag);
    const std::optional<bool> First =
        constantCondition(Local ? Local->getInit() : nullptr, U.Context);
    if (!First || namesVariable(If.getThen(), *Local))
      return false;
    if (const auto *Not = dyn_cast<UnaryOperator>(Test))
      return *First && Not->getOpcode() == UO_LNot &&
             bare(Not->getSubExpr()) == &Flag;
    const auto *Comparison = dyn_cast<BinaryOperator>(Test);
    const std::optional<llvm::APSInt> Bound =
        Comparison && bare(Comparison->getLHS()) == &Flag &&
                Flag.getType()->isIntegerType() &&
                !Comparison->isValueDependent()
            ? Comparison->getRHS()->getIntegerConstantExpr(U.Context)
            : std::nullopt;
    if (!Bound)
      return false;
    const BinaryOperatorKind Kind = Comparison->getOpcode();
    if (*First)
      return *Bound == 0 && Kind == BO_EQ;
    return *Bound == 0
               ? Kind == BO_GT || Kind == BO_NE
               : *Bound == 1 &&
                     (Kind == BO_GE ||
                      (Kind == BO_EQ && Flag.getType()->isBooleanType()));
  }

  /// In a template, only the last part of a method's name is known.
  static bool mayCall(const Expr &E, const Patterns &Methods) {
    const auto *Call = dyn_cast<CallExpr>(&E);
    const auto *Member =
        Call ? dyn_cast<CXXDependentScopeMemberExpr>(Call->getCallee())
             : nullptr;
    return Member && llvm::any_of(Methods, [&](const Pattern &Each) {
             const std::optional<Pattern> Last = llvm::expectedToOptional(
                 Pattern::create(Each.text().rsplit("::").second));
             return Last && Last->matches(Member->getMember().getAsString());
           });
  }

  bool combines(const Expr &E, const Routine &In) {
    const Call *C = U.Code.callAt({&E, &In});
    return (C && U.Name.of(C->named()).IsCombiner) ||
           mayCall(E, Library.Teams.Combiners);
  }

  bool namesThread(const Stmt *S, unsigned Depth = 0) {
    constexpr unsigned MaxLocals = 3;
    const auto *E = dyn_cast_or_null<Expr>(S);
    if (!E)
      return false;
    if (const VarDecl *Local = isa<DeclRefExpr>(E) ? variableOf(E) : nullptr)
      return Depth < MaxLocals && namesThread(Local->getInit(), Depth + 1);
    const std::optional<Call> C = asCall(*E, nullptr);
    return (C && U.Name.of(C->named()).Shape == ShapeRole::ThreadIndex) ||
           llvm::any_of(Library.Shapes.Roles,
                        [&](const auto &Role) {
                          return Role.first == ShapeRole::ThreadIndex &&
                                 mayCall(*E, Role.second);
                        }) ||
           llvm::any_of(E->children(), [&](const Stmt *Child) {
             return namesThread(Child, Depth);
           });
  }

  /// The result of a whole kernel is reduced over every thread.
  bool isKernelsResult(const Expr *Target, const Routine &In) {
    Target = bare(Target);
    if (const auto Member = asMemberAccess(*Target, In.Class))
      return Member->Base && isKernelsResult(Member->Base, In);
    if (const Expr *Array = dereferencedPointer(*Target))
      return isKernelsResult(Array, In);
    const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(variableOf(Target));
    const Routine *Of = Parameter ? U.Code.declarerOf(Parameter) : nullptr;
    return Of && isPointerOrReference(Parameter->getType()) &&
           Of->Function->getOverloadedOperator() == OO_Call &&
           !Ranges.all().contains(Of);
  }

  /// The view that a GPU build declares in its place may be an atomic one.
  bool isElementOfCpuVariant(const Expr *Target, const Routine &In) {
    const Call *Element = U.Code.callAt({bare(Target), &In});
    const auto View = Element && Element->Object
                          ? asMemberAccess(*bare(Element->Object), In.Class)
                          : std::nullopt;
    return View && View->field() &&
           !U.isCompiledFor(Space::Device, View->field()->getLocation());
  }

  bool storesApart(const Expr &E, const Stmt &From, const Routine &In) {
    const Expr *Target = nullptr;
    if (const auto *Plain = dyn_cast<BinaryOperator>(&E))
      Target = Plain->isAssignmentOp() ? Plain->getLHS() : nullptr;
    else if (const auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(&E))
      Target = Overloaded->isAssignmentOp() ? Overloaded->getArg(0) : nullptr;
    return Target && Target != &From &&
           (isKernelsResult(Target, In) || namesThread(Target) ||
            isElementOfCpuVariant(Target, In));
  }

  /// Leaving early, or starting a range, is right only if all threads do it.
  static bool needsWholeTeam(const Stmt *S) {
    return S && (isa<ReturnStmt, BreakStmt, ContinueStmt, LambdaExpr>(S) ||
                 llvm::any_of(S->children(), needsWholeTeam));
  }

  bool isMergedBy(const Stmt &Statement, const Stmt &Part, Site Value,
                  unsigned Depth) {
    // Each thread that has raised the flag acts on it.
    if (const auto *If = dyn_cast<IfStmt>(&Statement))
      return If->getCond() == &Part && !If->getElse() &&
             testsRaisedFlag(*If, *Value.Node) &&
             !needsWholeTeam(If->getThen());
    if (isa<ReturnStmt>(Statement))
      return llvm::any_of(U.Code.callersOf(*Value.In), [&](const Call *C) {
        return isMerged({C->Node, C->In}, Depth + 1);
      });
    if (const auto *Declarations = dyn_cast<DeclStmt>(&Statement))
      for (const Decl *Each : Declarations->decls())
        if (const auto *Copy = dyn_cast<VarDecl>(Each);
            Copy && Copy->getInit() == &Part)
          return isAnyUseMerged(*Copy, Depth);
    return false;
  }

  Unit &U;
  const TeamRanges &Ranges;
  const TeamRange &Range;
  const Description &Library;
};

} // namespace

bool isMergedAcrossThreads(Unit &U, const TeamRanges &Ranges,
                           const TeamRange &Range, Site Value) {
  return MergeFinder(U, Ranges, Range).isMerged(Value, 0);
}

bool startsPerThread(Unit &U, const TeamRanges &Ranges, const TeamRange &Range,
                     const VarDecl &Local) {
  return MergeFinder(U, Ranges, Range).startsPerThread(Local);
}

} // namespace clang::tidy::gpu
