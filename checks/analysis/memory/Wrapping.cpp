#include "checks/analysis/memory/Wrapping.h"
#include "checks/analysis/calls/Resolver.h"

namespace clang::tidy::gpu {

bool makesView(Unit &U, const Call &C) {
  const auto IsView = [&](const CXXRecordDecl &Class) {
    return U.Name.of(&Class).AsHandle && U.Name.of(&Class).IsCapturable;
  };
  return !C.Node->isInstantiationDependent() &&
         (anyInHierarchy(recordOf(C.Node->getType()), IsView) ||
          classForwardedTo(U, C, IsView));
}

const Expr *memoryWrappedBy(Unit &U, const Call &C) {
  const auto IsMemory = [&](const Expr *Given) {
    const QualType Type = Given->getType();
    if (Type->isPointerType() || Type->isArrayType())
      return !Type->getPointeeOrArrayElementType()->isAnyCharacterType();
    const Handle *Span = U.Name.handleOf(Type);
    return Span && Span->Elements == Handle::Storage::Wrapped &&
           Span != U.Name.handleOf(C.Node->getType());
  };
  if (!makesView(U, C))
    return nullptr;
  const auto *Found = llvm::find_if(C.Arguments, IsMemory);
  return Found == C.Arguments.end() ? nullptr : *Found;
}

} // namespace clang::tidy::gpu
