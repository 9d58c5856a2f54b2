#include "checks/analysis/kernels/Receivers.h"
#include "checks/analysis/kernels/SpelledSpace.h"

namespace clang::tidy::gpu {

/// The first node around the value that does more than copy or move it.
static const Stmt *consumerOf(Unit &U, Site Value) {
  const Stmt *Outer = Value.Node;
  while (isa_and_nonnull<Expr>(Outer) && bare(cast<Expr>(Outer)) == Value.Node)
    Outer = U.Code.parentOf(Outer, *Value.In);
  return Outer;
}

static bool isForHost(Unit &U, const Call &C) {
  if (U.Name.of(dyn_cast<CXXRecordDecl>(C.named()->getDeclContext())).Owner)
    return true;
  return llvm::any_of(C.Arguments, [&](const Expr *Argument) {
    const QualType Type = knownTypeOf(Argument);
    return !U.Name.handleOf(Type) && !U.Name.ofType(Type).Owner &&
           spaceOfValue(U, Argument, {C.In}).Agreed == Space::Host;
  });
}

static bool goesToHost(Unit &U, Site Value) {
  const Stmt *Consumer = consumerOf(U, Value);
  if (const auto *Statement = dyn_cast_or_null<DeclStmt>(Consumer))
    return llvm::any_of(Statement->decls(), [&](const Decl *Each) {
      const auto *Holder = dyn_cast<VarDecl>(Each);
      return Holder && bare(Holder->getInit()) == Value.Node &&
             llvm::any_of(U.Code.usesOf(Holder), [&](Site At) {
               return At.Node != Value.Node && goesToHost(U, At);
             });
    });
  const Call *C = U.Code.callAt({dyn_cast_or_null<Expr>(Consumer), Value.In});
  return C && C->named() && isForHost(U, *C);
}

bool isHandedToHost(Unit &U, const Routine &Closure) {
  return goesToHost(U, {Closure.Lambda, Closure.Parent});
}

} // namespace clang::tidy::gpu
