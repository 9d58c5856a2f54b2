#include "checks/fixes/Namesakes.h"
#include "checks/analysis/program/Bodies.h"

namespace clang::tidy::gpu {

static bool isDeclaredByProject(Unit &U, const FunctionDecl &Function) {
  return !Function.isImplicit() &&
         !U.Sources.isInSystemHeader(Function.getFirstDecl()->getLocation());
}

bool isAddedToLibrary(Unit &U, const FunctionDecl &Function) {
  const auto *Namespace =
      dyn_cast<NamespaceDecl>(outermostNamespaceOf(Function));
  return Namespace && U.Name.of(&Function).Library &&
         isDeclaredByProject(U, Function) &&
         llvm::any_of(Namespace->redecls(), [&](const NamespaceDecl *Each) {
           return U.Sources.isInSystemHeader(Each->getLocation());
         });
}

bool isNamesake(Unit &U, const FunctionDecl &Function) {
  const NameFacts &Facts = U.Name.of(&Function);
  if (!isDeclaredByProject(U, Function))
    return false;
  if (!Facts.Library)
    return !Function.isExternC() || bodyOwner(Function);
  // The library itself may be given by -I.
  return isAddedToLibrary(U, Function) ||
         (bodyOwner(Function) && !Function.isCXXClassMember() && !Facts.Rule &&
          !Facts.Flow && Facts.Shape == ShapeRole() &&
          !U.Marks.of(Function).forDevice());
}

bool isLibrarys(Unit &U, const FunctionDecl &Function) {
  if (isAddedToLibrary(U, Function))
    return false;
  const NameFacts &Facts = U.Name.of(&Function);
  const NameFacts &OfClass =
      U.Name.of(dyn_cast<CXXRecordDecl>(Function.getDeclContext()));
  return (U.Sources.isInSystemHeader(Function.getLocation()) &&
          (Facts.Library || Function.isImplicit())) ||
         Function.getBuiltinID() != 0 || Facts.Launches ||
         ((Facts.IsDeviceApi || Facts.Shape != ShapeRole()) &&
          !isNamesake(U, Function)) ||
         OfClass.IsCapturable || OfClass.AsHandle;
}

} // namespace clang::tidy::gpu
