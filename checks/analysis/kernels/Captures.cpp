#include "checks/analysis/kernels/Captures.h"

namespace clang::tidy::gpu {

bool capturesByReference(const Routine &Closure, const VarDecl &Variable) {
  if (!Closure.Lambda)
    return false;
  for (const LambdaCapture &Each : Closure.Lambda->explicit_captures())
    if (Each.capturesVariable() && Each.getCapturedVar() == &Variable)
      return Each.getCaptureKind() == LCK_ByRef;
  return Closure.Lambda->getCaptureDefault() == LCD_ByRef;
}

bool copiesThis(const Routine &Closure) {
  return Closure.Lambda &&
         llvm::any_of(Closure.Lambda->explicit_captures(),
                      [](const LambdaCapture &Each) {
                        return Each.getCaptureKind() == LCK_StarThis;
                      });
}

static bool needsCapture(Unit &U, const DeclRefExpr &Name, const Routine &In) {
  const auto *Variable = dyn_cast<VarDecl>(Name.getDecl());
  if (!Variable || !Variable->hasLocalStorage() || Name.isNonOdrUse())
    return false;
  // Templates do not settle which uses of a constant need its storage.
  return !In.IsTemplate || isa<ParmVarDecl>(Variable) ||
         Variable->getType()->isReferenceType() ||
         !Variable->mightBeUsableInConstantExpressions(U.Context) ||
         (!Variable->isConstexpr() && Variable->hasInit() &&
          !Variable->getInit()->isInstantiationDependent() &&
          !Variable->isUsableInConstantExpressions(U.Context));
}

SmallVector<Capture, 8> capturesOf(Unit &U, const Routine &Closure) {
  SmallVector<Capture, 8> Found;
  llvm::SmallDenseMap<const VarDecl *, size_t, 16> Positions;
  Closure.forEachWithin([&](const Routine &In) {
    for (const Expr *E : In.Expressions) {
      const auto *Name = dyn_cast<DeclRefExpr>(E);
      if (!Name || !needsCapture(U, *Name, In))
        continue;
      const auto *Variable = cast<VarDecl>(Name->getDecl());
      const Routine *Declarer = U.Code.declarerOf(Variable);
      if (!Declarer || Declarer->isWithin(Closure) ||
          !U.isCompiledFor(Space::Device, Name->getLocation()))
        continue;
      const auto [Position, IsNew] =
          Positions.try_emplace(Variable, Found.size());
      if (IsNew)
        Found.push_back(
            {Variable, {E, &In}, capturesByReference(Closure, *Variable)});
      else if (Site &First = Found[Position->second].FirstUse;
               First.In != &In &&
               U.isBefore(E->getBeginLoc(), First.Node->getBeginLoc()))
        First = {E, &In};
    }
  });
  return Found;
}

} // namespace clang::tidy::gpu
