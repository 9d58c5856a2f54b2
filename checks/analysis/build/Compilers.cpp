#include "checks/analysis/build/Compilers.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/program/Bodies.h"

namespace clang::tidy::gpu {

bool mayBeBuiltByNvcc(Unit &U, const Description *Library, SourceLocation Loc) {
  const LangOptions &Language = U.Context.getLangOpts();
  return !Language.HIP && !Language.isSYCL() &&
         (!Library || llvm::none_of(Library->Macros.NotNvccIf,
                                    [&](const std::string &Name) {
                                      return U.Macro.definitionAt(Name, Loc);
                                    }));
}

bool mayBeBuiltByNvcc(Unit &U, SourceLocation Loc) {
  return llvm::all_of(U.Name.libraries().all(), [&](const auto &Library) {
    return mayBeBuiltByNvcc(U, Library.get(), Loc);
  });
}

static bool computesBuiltInComplex(const Stmt &S) {
  const auto *Cast = dyn_cast<CastExpr>(&S);
  return Cast ? Cast->getCastKind() == CK_FloatingRealToComplex
              : isa<CompoundAssignOperator>(S) &&
                    cast<Expr>(S).getType()->isAnyComplexType();
}

static bool isDroppedByNvcc(Unit &U, const Stmt &S) {
  const FunctionDecl *Callee = nullptr;
  if (const auto *Plain = dyn_cast<CallExpr>(&S))
    Callee = Plain->getDirectCallee();
  else if (const auto *Made = dyn_cast<CXXConstructExpr>(&S))
    Callee = Made->getConstructor();
  bool Is = Callee ? Callee->getBuiltinID() != 0
                         ? U.Name.of(Callee).IsNotNvccApi
                         : isMiscompiledByNvcc(U, *Callee)
                   : computesBuiltInComplex(S);
  forEachEvaluatedChild(S, U.Context, [&](const Stmt &Child) {
    Is = Is || isDroppedByNvcc(U, Child);
  });
  return Is;
}

bool isMiscompiledByNvcc(Unit &U, const FunctionDecl &Function) {
  struct Answers : llvm::DenseMap<const FunctionDecl *, bool> {};
  const NameFacts &Facts = U.Name.of(&Function);
  if (!Function.isConstexpr() || Function.isTrivial() || !Facts.isStandard() ||
      !U.Sources.isInSystemHeader(Function.getLocation()))
    return false;
  if (const auto [Known, IsNew] = U.memo<Answers>().try_emplace(&Function);
      !IsNew)
    return Known->second;
  const FunctionDecl *Defined = loadedBodyOwner(Function);
  bool Is = false;
  if (Defined && !Defined->isDependentContext()) {
    Is = isDroppedByNvcc(U, *Defined->getBody());
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Defined))
      for (const CXXCtorInitializer *Each : Constructor->inits())
        Is |= isDroppedByNvcc(U, *Each->getInit());
  }
  return U.memo<Answers>()[&Function] = Is;
}

bool isNarrowedByNvcc(Unit &U, QualType Type, SourceLocation Loc) {
  return Type->isSpecificBuiltinType(BuiltinType::LongDouble) &&
         U.Context.getTypeSize(Type) >
             U.Context.getTypeSize(U.Context.DoubleTy) &&
         mayBeBuiltByNvcc(U, Loc);
}

Marker markerAround(Unit &U, const Routine &R) {
  const Marker Own = U.markerOf(R);
  return Own.Runs == Space::None && R.Parent ? markerAround(U, *R.Parent) : Own;
}

static bool existsInPass(Unit &U, const Routine &R, Space Side,
                         llvm::DenseSet<const Routine *> &Seen) {
  if (R.IsTemplate || !Seen.insert(&R).second ||
      !U.isCompiledFor(Side, R.location()))
    return false;
  if (R.Parent)
    return (!R.Lambda ||
            whetherItIsCompiled(U, {R.Lambda, R.Parent}, true).isSure()) &&
           existsInPass(U, *R.Parent, Side, Seen);
  if (!R.Function ||
      R.Function->getTemplateSpecializationKind() != TSK_ImplicitInstantiation)
    return true;
  return llvm::any_of(U.Code.callersOf(R), [&](const Call *C) {
    return C->Callee && U.isCompiledFor(Side, C->NameLoc) &&
           whetherItIsCompiled(U, {C->Node, C->In}, true).isSure() &&
           existsInPass(U, *C->In, Side, Seen);
  });
}

bool existsInPass(Unit &U, const Routine &R, Space Side) {
  llvm::DenseSet<const Routine *> Seen;
  return existsInPass(U, R, Side, Seen);
}

} // namespace clang::tidy::gpu
