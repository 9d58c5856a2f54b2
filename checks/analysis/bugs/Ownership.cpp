#include "checks/analysis/bugs/Ownership.h"
#include "checks/analysis/bugs/HostReferences.h"
#include "checks/analysis/bugs/ThisCaptures.h"

namespace clang::tidy::gpu {

bool Ownership::isHostThis(const Routine &In) {
  for (const Routine *R = &In; R; R = R->Parent)
    if (A.Where.isClosureKernel(*R)) {
      if (!HostThis.contains(R))
        HostThis[R] = holdsHostThis(A, *R);
      return HostThis[R];
    }
  return false;
}

bool Ownership::isUnsafeCopy(Site Object) {
  return Flaws.find(knownTypeOf(Object.Node).getNonReferenceType()) &&
         A.Origin.storageOf(Object, Space::Device).From ==
             Origin::Source::KernelCopy;
}

/// The expression that \p E is a part, an element or a result of.
static const Expr *sourceOf(Unit &U, const Expr &E, const Routine &In) {
  if (const Call *C = U.Code.callAt({&E, &In}))
    return C->Object;
  if (const auto Access = asMemberAccess(E, In.Class))
    return Access->Base;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
    return Unary->getSubExpr();
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return Binary->getLHS();
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return Cast->getSubExpr();
  const VarDecl *Local = variableOf(&E);
  if (Local && !isa<ParmVarDecl>(Local) && U.Code.declarerOf(Local) == &In)
    return Local->getInit();
  return dereferencedPointer(E);
}

bool Ownership::crossedBadly(Site Value) {
  constexpr unsigned MaxSteps = 32;
  const Routine &In = *Value.In;
  if (!Value.Node)
    return isHostThis(In);
  const Expr *E = bare(Value.Node);
  for (unsigned Step = 0; E && Step < MaxSteps; ++Step) {
    const auto Access = asMemberAccess(*E, In.Class);
    if (isa<CXXThisExpr>(E) || (Access && !Access->Base))
      return isHostThis(In);
    if (hostReferentAt(A, {E, &In}) || isUnsafeCopy({E, &In}))
      return true;
    E = bare(sourceOf(A.U, *E, In));
  }
  return false;
}

bool Ownership::isUsersCode(const Routine &R) {
  return !R.IsInSystemHeader &&
         !A.U.Name.of(R.outermost().Function).IsDeviceApi;
}

/// A library's own queries are data; its status codes only sound like them.
static bool soundsLikeSideFlag(Unit &U, const ValueDecl &Named) {
  if (U.Sources.isInSystemHeader(Named.getLocation()) ||
      StringRef(qualifiedName(Named)).contains_insensitive("success"))
    return false;
  const std::string Name = StringRef(Named.getNameAsString()).lower();
  const QualType Type = isa<FunctionDecl>(Named)
                            ? cast<FunctionDecl>(Named).getReturnType()
                            : Named.getType().getNonReferenceType();
  return (Type->isBooleanType() || isa<EnumConstantDecl>(Named)) &&
         llvm::any_of(
             ArrayRef<StringRef>{"dev", "host", "gpu", "cpu", "cuda", "uvm",
                                 "managed", "unified"},
             [&](StringRef Word) { return StringRef(Name).contains(Word); });
}

static bool asksForSide(Unit &U, const Stmt *Condition, bool FollowLocals) {
  if (!Condition)
    return false;
  const ValueDecl *Named = nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Condition))
    Named = Name->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(Condition))
    Named = Member->getMemberDecl();
  if (Named) {
    const auto *Local = dyn_cast<VarDecl>(Named);
    if (U.Name.of(Named).IsSpaceQuery || soundsLikeSideFlag(U, *Named) ||
        U.Name.of(dyn_cast<NamedDecl>(Named->getDeclContext())).IsSpaceQuery ||
        (FollowLocals && Local && Local->getType()->isBooleanType() &&
         asksForSide(U, Local->getInit(), false)))
      return true;
  }
  return llvm::any_of(Condition->children(), [&](const Stmt *Child) {
    return asksForSide(U, Child, FollowLocals);
  });
}

/// A constant that is not a literal may well be another one in a GPU build.
static bool dependsOnBuild(Unit &U, const Expr *Condition) {
  return Condition &&
         !isa<CXXBoolLiteralExpr, IntegerLiteral>(bare(Condition)) &&
         (constantCondition(Condition, U.Context) ||
          (Condition->isValueDependent() && !Condition->isTypeDependent() &&
           isa<DeclRefExpr, UnaryOperator>(bare(Condition))) ||
          isa<DependentScopeDeclRefExpr, UnresolvedLookupExpr>(
              bare(Condition)));
}

static bool decidesSide(Unit &U, const Stmt &S) {
  const Expr *Condition = nullptr;
  if (const auto *If = dyn_cast<IfStmt>(&S)) {
    if (If->isConstexpr() && If->getCond()->isValueDependent())
      return true;
    Condition = If->getCond();
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(&S)) {
    Condition = Choice->getCond();
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(&S)) {
    Condition = Switch->getCond();
  }
  return dependsOnBuild(U, Condition) || asksForSide(U, Condition, true);
}

static bool leavesEarly(Unit &U, const Stmt &S, const Routine &In) {
  return isa<IfStmt>(S) &&
         llvm::any_of(In.Returns, [&](const ReturnStmt *Return) {
           for (const Stmt *Each = Return; Each;
                Each = U.Code.parentOf(Each, In))
             if (Each == &S)
               return true;
           return false;
         });
}

bool isGuardedBySide(Unit &U, Site At) {
  const Stmt *Inner = At.Node;
  for (const Routine *In = At.In; In; Inner = In->node(), In = In->Parent)
    for (const Stmt *Outer = U.Code.parentOf(Inner, *In); Outer;
         Inner = Outer, Outer = U.Code.parentOf(Outer, *In)) {
      if (decidesSide(U, *Outer))
        return true;
      if (const auto *Block = dyn_cast<CompoundStmt>(Outer))
        for (const Stmt *Earlier : Block->body()) {
          if (Earlier == Inner)
            break;
          if (leavesEarly(U, *Earlier, *In) && decidesSide(U, *Earlier))
            return true;
        }
    }
  return false;
}

} // namespace clang::tidy::gpu
