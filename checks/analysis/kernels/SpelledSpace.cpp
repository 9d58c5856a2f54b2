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

Spelling spaceOfCall(Unit &U, const Call &C, unsigned ArgumentCount,
                     const SpellingScope &Scope) {
  return SpellingReader(U).ofCall(C, ArgumentCount, Scope);
}

} // namespace clang::tidy::gpu
