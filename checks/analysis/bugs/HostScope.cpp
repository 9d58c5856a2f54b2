#include "checks/analysis/bugs/HostScope.h"

namespace clang::tidy::gpu {

static bool isEmittedByThisFile(Unit &U, const Routine &R) {
  return U.Sources.isInMainFile(R.location()) ||
         (R.Function && (R.Function->getTemplateSpecializationKind() ==
                             TSK_ExplicitInstantiationDefinition ||
                         (!R.Function->isInlined() && !R.IsTemplate &&
                          !R.Function->isTemplateInstantiation())));
}

static bool mayBeDeviceHandle(Unit &U, const Expr *E) {
  const Handle *View = U.Name.handleOf(knownTypeOf(E));
  return View && View->Elements == Handle::Storage::Spelled &&
         View->Default != Space::Host;
}

static bool namesDeviceMemory(Unit &U, const Routine &R) {
  const auto GivesIt = [&](const Call *C) {
    const NameFacts &Facts = U.Name.of(C->named());
    return Facts.Launches ||
           (Facts.Rule && (Facts.Rule->Memory == CallRule::Result::Device ||
                           Facts.Rule->Memory == CallRule::Result::Spelled ||
                           Facts.Rule->Memory == CallRule::Result::Pooled)) ||
           mayBeDeviceHandle(U, C->Object) || mayBeDeviceHandle(U, C->Node);
  };
  const auto IsDeviceVariable = [&](const Expr *E) {
    const VarDecl *Variable = isa<DeclRefExpr>(E) ? variableOf(E) : nullptr;
    return Variable && Variable->hasGlobalStorage() &&
           !Variable->isConstexpr() && U.Marks.of(*Variable).forDevice();
  };
  return llvm::any_of(R.Calls, GivesIt) ||
         llvm::any_of(R.Expressions, IsDeviceVariable);
}

const llvm::DenseSet<const Routine *> &routinesNamingDeviceMemory(Unit &U) {
  struct Naming : llvm::DenseSet<const Routine *> {
    size_t Seen = 0;
  };
  auto &Found = U.memo<Naming>();
  const ArrayRef<const Routine *> All = U.Code.routines();
  for (const Routine *R : All.drop_front(std::exchange(Found.Seen, All.size())))
    // What a described function gives is known without its body.
    if (namesDeviceMemory(U, *R) && !U.Name.of(R->outermost().Function).Rule)
      Found.insert(R);
  return Found;
}

llvm::SetVector<const Routine *> routinesNearDeviceMemory(Unit &U) {
  llvm::SetVector<const Routine *> Found;
  llvm::DenseSet<const CXXRecordDecl *> Classes;
  const auto &Naming = routinesNamingDeviceMemory(U);
  for (const Routine *R : U.Code.routines()) {
    const Routine &Whole = R->outermost();
    if (Naming.contains(R) || isEmittedByThisFile(U, Whole)) {
      Found.insert(&Whole);
      Classes.insert(Whole.Class);
    }
  }
  for (const Routine *R : U.Code.routines())
    if (R->Class && Classes.contains(R->Class))
      Found.insert(&R->outermost());
  for (size_t I = 0; I < Found.size(); ++I)
    Found[I]->forEachWithin([&](const Routine &In) {
      for (const Call *C : In.Calls)
        for (const FunctionDecl *Callee : C->Candidates)
          if (!U.Sources.isInSystemHeader(Callee->getLocation()))
            if (const Routine *Body = U.Code.routineOf(Callee))
              Found.insert(&Body->outermost());
    });
  return Found;
}

} // namespace clang::tidy::gpu
