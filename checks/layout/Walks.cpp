#include "checks/layout/Walks.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/calls/Resolver.h"
#include "checks/layout/GpuLayout.h"

namespace clang::tidy::gpu {

/// The `k` of `for (k = 0; k < n; ++k)`, or the index that a loop gives its
/// lambda.
static bool countsByOne(Unit &U, const VarDecl &Variable) {
  const Routine *Declarer = U.Code.declarerOf(&Variable);
  if (!Declarer)
    return false;
  if (isa<ParmVarDecl>(Variable))
    return Declarer->Lambda && U.Code.callersOf(*Declarer).empty();
  bool IsStepped = false;
  for (const Site At : U.Code.usesOf(&Variable)) {
    const Use Found = U.useOf(At);
    if (Found.How == Use::Kind::Assigned && integerConstant(U, Found.Value))
      continue;
    if (!Found.mayWrite())
      continue;
    if (!isa_and_nonnull<UnaryOperator>(U.Code.parentOf(At.Node, *At.In)) ||
        Found.How != Use::Kind::Modified)
      return false;
    IsStepped = true;
  }
  return IsStepped;
}

static bool isOffsetToNeighbour(Unit &U, const Expr *Offset) {
  Offset = bare(Offset);
  if (const auto *Literal = dyn_cast<IntegerLiteral>(Offset))
    return !Literal->getValue().isZero();
  if (const auto *Sum = dyn_cast<BinaryOperator>(Offset))
    return Sum->isAdditiveOp() && isa<IntegerLiteral>(bare(Sum->getRHS())) &&
           isOffsetToNeighbour(U, Sum->getLHS());
  const VarDecl *Variable = variableOf(Offset);
  return Variable && countsByOne(U, *Variable);
}

/// `memcpy(to, p, n * sizeof *p)`, `std::copy(p, p + n, to)`, `View(p, n)`.
static bool takesRunOfElements(Unit &U, const Call &C, unsigned Index) {
  const auto IsSeveral = [&](const Expr *Count) {
    const std::optional<int64_t> Value = integerConstant(U, Count);
    return Count->getType()->isIntegerType() &&
           !isa<UnaryExprOrTypeTraitExpr, CXXDefaultArgExpr>(
               Count->IgnoreParenImpCasts()) &&
           (!Value || *Value > 1);
  };
  const ArrayRef<const Expr *> Later = C.Arguments.drop_front(Index + 1);
  if (isa<CXXConstructExpr>(C.Node) && rankOfView(U, C.Node->getType()))
    return Later.empty() || isa<CXXDefaultArgExpr>(Later.front()) ||
           IsSeveral(Later.front());
  if (Later.empty() || !U.Sources.isInSystemHeader(C.Callee->getLocation()))
    return false;
  const ParmVarDecl *Parameter = parameterFor(*C.Callee, Index);
  if (Parameter && Parameter->getType()->isVoidPointerType()) {
    const auto *Count = llvm::find_if(Later, [](const Expr *Each) {
      return Each->getType()->isIntegerType();
    });
    return Count != Later.end() && IsSeveral(*Count);
  }
  const CallRule *Rule = U.Name.of(C.Callee).Rule;
  return Rule && llvm::is_contained(Rule->Accesses, Index) &&
         isa<BinaryOperator>(bare(Later.front())) &&
         Later.front()->getType()->isPointerType();
}

static SourceLocation whereWalked(Unit &U, Site Pointer, unsigned Depth);

static SourceLocation whereVariableIsWalked(Unit &U, const VarDecl &Variable,
                                            unsigned Depth) {
  // Indexing a callee's body may add to the list.
  const SmallVector<Site> Uses(U.Code.usesOf(&Variable));
  if (!Variable.getType()->isPointerType() || llvm::any_of(Uses, [&](Site At) {
        return U.useOf(At).How == Use::Kind::Assigned;
      }))
    return {};
  for (const Site At : Uses)
    if (const SourceLocation Loc = whereWalked(U, At, Depth + 1);
        Loc.isValid() && whetherItRuns(U, At, Space::Host).isSure())
      return Loc;
  return {};
}

static SourceLocation whereWalked(Unit &U, Site Pointer, unsigned Depth) {
  constexpr unsigned MaxCopies = 6;
  const Stmt *Parent = U.Code.parentOf(Pointer.Node, *Pointer.In);
  if (!Parent || Depth > MaxCopies)
    return {};
  if (isa<ParenExpr, ImplicitCastExpr, FullExpr, MaterializeTemporaryExpr>(
          Parent))
    return whereWalked(U, {cast<Expr>(Parent), Pointer.In}, Depth);
  const Expr *Offset = nullptr;
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Parent))
    Offset = Element->getIdx();
  else if (const auto *Sum = dyn_cast<BinaryOperator>(Parent);
           Sum &&
           (Sum->getOpcode() == BO_Add || Sum->getOpcode() == BO_AddAssign))
    Offset = Sum->getRHS();
  const auto *Step = dyn_cast<UnaryOperator>(Parent);
  if (Offset ? isOffsetToNeighbour(U, Offset) : Step && Step->isIncrementOp())
    return Parent->getBeginLoc();

  if (const auto *Declarations = dyn_cast<DeclStmt>(Parent))
    for (const Decl *Each : Declarations->decls())
      if (const auto *Copy = dyn_cast<VarDecl>(Each);
          Copy && Copy->getInit() == Pointer.Node)
        return whereVariableIsWalked(U, *Copy, Depth);
  const Call *C = U.Code.callAt({dyn_cast<Expr>(Parent), Pointer.In});
  if (!C || !C->Callee || !llvm::is_contained(C->Arguments, Pointer.Node))
    return {};
  const unsigned Index =
      llvm::find(C->Arguments, Pointer.Node) - C->Arguments.begin();
  if (takesRunOfElements(U, *C, Index))
    return C->NameLoc;
  const Routine *Body = U.Sources.isInSystemHeader(C->Callee->getLocation())
                            ? nullptr
                            : resolve(U, *C).Body;
  const ParmVarDecl *Parameter =
      Body ? parameterFor(*Body->Function, Index) : nullptr;
  return Parameter ? whereVariableIsWalked(U, *Parameter, Depth)
                   : SourceLocation();
}

SourceLocation whereWalked(Unit &U, Site Pointer) {
  return whereWalked(U, Pointer, 0);
}

} // namespace clang::tidy::gpu
