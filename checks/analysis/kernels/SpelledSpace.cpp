#include "checks/analysis/kernels/SpelledSpace.h"
#include "checks/analysis/kernels/spelling/Reader.h"

namespace clang::tidy::gpu {

Spelling spaceOfType(Unit &U, QualType Type, const SpellingScope &Scope) {
  return SpellingReader(U).ofType(Type, Scope);
}

Spelling spaceOfValue(Unit &U, const Expr *Value, const SpellingScope &Scope) {
  return SpellingReader(U).ofValue(Value, Scope);
}

Spelling spaceOfResult(Unit &U, const Call &C, const SpellingScope &Scope) {
  return SpellingReader(U).ofSpelledResult(C, Scope);
}

const Expr *argumentThatPicksSpace(Unit &U, const Call &C) {
  const auto NamesSpace = [&](const EnumConstantDecl *Each) {
    return U.Name.of(Each).NamesSpace != Space::None;
  };
  for (const Expr *Argument : C.Arguments)
    if (const auto *Kinds =
            dyn_cast_or_null<EnumDecl>(Argument->getType()->getAsTagDecl());
        Kinds && !isa<CXXDefaultArgExpr>(Argument) &&
        llvm::any_of(Kinds->enumerators(), NamesSpace))
      return Argument;
  return nullptr;
}

Spelling spaceOfCall(Unit &U, const Call &C, unsigned ArgumentCount,
                     const SpellingScope &Scope) {
  return SpellingReader(U).ofCall(C, ArgumentCount, Scope);
}

} // namespace clang::tidy::gpu
