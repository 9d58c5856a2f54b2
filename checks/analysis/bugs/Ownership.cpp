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
    // `this->gamma` does not follow the pointer if the member is static.
    if (Access && Access->Members.size() == 1 &&
        isa<VarDecl>(Access->Members.front()))
      return false;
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

} // namespace clang::tidy::gpu
