#include "checks/stale-mirror/Guards.h"
#include "checks/analysis/build/Reach.h"

namespace clang::tidy::gpu {

static const Expr *conditionOf(const Stmt &S) {
  if (const auto *If = dyn_cast<IfStmt>(&S))
    return If->getCond();
  if (const auto *Switch = dyn_cast<SwitchStmt>(&S))
    return Switch->getCond();
  const auto *Choice = dyn_cast<ConditionalOperator>(&S);
  return Choice ? Choice->getCond() : nullptr;
}

static const ValueDecl *valueNamedBy(const Stmt &S) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return dyn_cast<VarDecl>(Name->getDecl());
  const auto *Member = dyn_cast<MemberExpr>(&S);
  return Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
}

static bool isRetested(const Stmt &Branch, const Routine &In) {
  return anyNode(conditionOf(Branch), [&](const Stmt &Operand) {
    const ValueDecl *Tested = valueNamedBy(Operand);
    return Tested && anyNode(In.outermost().Roots.back(), [&](const Stmt &S) {
             return &S != &Branch &&
                    anyNode(conditionOf(S), [&](const Stmt &E) {
                      return valueNamedBy(E) == Tested;
                    });
           });
  });
}

/// Whether a parameter or a member switches between the ways of a helper.
static bool testsSwitch(const Stmt &Branch) {
  return anyNode(conditionOf(Branch), [](const Stmt &Operand) {
    const ValueDecl *Tested = valueNamedBy(Operand);
    const QualType Type =
        Tested ? Tested->getType().getNonReferenceType() : QualType();
    return isa_and_nonnull<ParmVarDecl, FieldDecl>(Tested) &&
           (Type->isBooleanType() || Type->isEnumeralType());
  });
}

Guards guardsOf(Unit &U, Site At, Space Side, bool IsInHelper, Guards Outer) {
  Outer.IsDoubtful |= !whetherItRuns(U, At, Side).isSure();
  // A helper may also leave early, so any of its switches counts.
  if (IsInHelper && !At.In->Lambda)
    Outer.IsDoubtful |= anyNode(At.In->Roots.back(), testsSwitch);
  const Stmt *Inner = At.Node;
  for (const Stmt *S = U.Code.parentOf(Inner, *At.In); S && Side == Space::Host;
       Inner = S, S = U.Code.parentOf(S, *At.In))
    if (const Expr *Condition = conditionOf(*S);
        Condition && Condition != Inner)
      Outer.Branches.push_back(
          {S, isRetested(*S, *At.In), anyNode(Condition, [](const Stmt &E) {
             const auto *Operator = dyn_cast<BinaryOperator>(&E);
             return Operator && Operator->getOpcode() == BO_Rem;
           })});
  return Outer;
}

} // namespace clang::tidy::gpu
