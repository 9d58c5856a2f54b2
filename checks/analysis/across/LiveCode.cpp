#include "checks/analysis/across/LiveCode.h"
#include "checks/analysis/calls/Resolver.h"
#include "checks/analysis/memory/Elsewhere.h"

namespace clang::tidy::gpu {

static LiveCode findLiveCode(Unit &U) {
  LiveCode Live;
  const auto AddFunction = [&](const FunctionDecl *Function) {
    if (Function && !U.Sources.isInSystemHeader(Function->getLocation()))
      if (const Routine *Body = U.Code.routineOf(Function))
        Live.Routines.insert(Body);
  };
  const auto AddClass = [&](const CXXRecordDecl *Class) {
    anyInHierarchy(Class, [&](const CXXRecordDecl &Each) {
      if (Each.hasDefinition() &&
          !U.Sources.isInSystemHeader(Each.getLocation()) &&
          Live.Classes.insert(&Each))
        for (const CXXMethodDecl *Method : Each.methods())
          if (Method->isVirtual())
            AddFunction(Method);
      return false;
    });
  };
  for (const Routine *R : U.Code.routines())
    if (!R->Parent && !U.Code.isSuperseded(*R) &&
        (U.Sources.isInMainFile(R->location()) ||
         (R->Function ? isDefinedOnce(*R->Function)
                      : !R->Class && !R->IsTemplate)))
      Live.Routines.insert(R);
  for (size_t Next = 0; Next < Live.Routines.size();) {
    const Routine &R = *Live.Routines[Next++];
    for (const Routine *Inner : R.Nested)
      if (!U.Code.isSuperseded(*Inner))
        Live.Routines.insert(Inner);
    if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(R.Function);
        Method &&
        (isa<CXXConstructorDecl>(Method) ||
         (Method->isVirtual() && U.Sources.isInMainFile(R.location()))))
      AddClass(R.Class);
    for (const Call *C : R.Calls) {
      AddFunction(C->Callee);
      if (const auto *Made = dyn_cast_or_null<CXXConstructorDecl>(C->Callee);
          Made && !isDefinedOnce(*Made))
        AddClass(Made->getParent());
      if (const CXXRecordDecl *Class = classForwardedTo(U, *C)) {
        AddClass(Class);
        llvm::for_each(Class->ctors(), AddFunction);
      }
    }
  }
  return Live;
}

const LiveCode &liveCodeOf(Unit &U) {
  return U.once([&] { return findLiveCode(U); });
}

} // namespace clang::tidy::gpu
