#include "checks/analysis/program/Errors.h"

namespace clang::tidy::gpu {

static bool anyErrors(Unit &U) {
  return U.Context.getDiagnostics().hasErrorOccurred();
}

static bool isBroken(const Decl *Declared) {
  const auto *Variable = dyn_cast<VarDecl>(Declared);
  const Expr *Value = Variable ? Variable->getAnyInitializer() : nullptr;
  if (Declared->isInvalidDecl() || !Variable || !Variable->hasGlobalStorage())
    return Declared->isInvalidDecl();
  // Clang may also drop the initialiser that a constant must have had.
  return Value ? Value->containsErrors()
               : Variable->getType().isConstQualified() &&
                     (Variable->hasDefinition() ||
                      Variable->isStaticDataMember());
}

static bool isError(Unit &U, const Stmt &S) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return isBroken(Name->getDecl());
  if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
    return llvm::any_of(Declarations->decls(), isBroken);
  if (!isa<RecoveryExpr>(S))
    return false;
  // A call of a host function from device code is an error that a check words.
  const std::optional<Call> C = asCall(cast<Expr>(S), nullptr);
  return !U.Context.getLangOpts().CUDA || !C || C->Candidates.empty();
}

/// Clang leaves a statement that it cannot read out of its block, or takes it
/// for a broken declaration.
static bool lostStatement(Unit &U, const Stmt &S, StringRef Name) {
  const auto *Block = dyn_cast<CompoundStmt>(&S);
  if (!Block || !Block->getLBracLoc().isFileID())
    return false;
  ArrayRef<RawToken> Rest = U.Tokens.covering(Block->getSourceRange());
  const auto IsLost = [&](ArrayRef<RawToken> Gap) {
    Gap = Gap.drop_while([](const RawToken &T) {
      return T.is(tok::semi) || T.is(tok::l_brace) || T.is(tok::r_brace);
    });
    // A macro may expand to nothing, and #if may skip anything.
    return !Gap.empty() &&
           !U.Macro.definitionAt(Gap.front().Text, Block->getRBracLoc()) &&
           llvm::none_of(Gap,
                         [](const RawToken &T) { return T.InDirective; }) &&
           (Name.empty() || llvm::any_of(Gap, [&](const RawToken &T) {
              return T.Text == Name;
            }));
  };
  for (const Stmt *Each : Block->body()) {
    const ArrayRef<RawToken> Own = U.Tokens.covering(Each->getSourceRange());
    if ((isa<DeclStmt>(Each) && isError(U, *Each)) || Own.empty() ||
        Own.begin() < Rest.begin() || Own.end() > Rest.end())
      continue;
    if (IsLost({Rest.begin(), Own.begin()}))
      return true;
    Rest = {Own.end(), Rest.end()};
  }
  return IsLost(Rest);
}

bool hasErrors(Unit &U, const Routine &R) {
  return anyErrors(U) &&
         llvm::any_of(R.outermost().Roots, [&](const Stmt *Root) {
           return anyNode(Root, [&](const Stmt &S) {
             return isError(U, S) || lostStatement(U, S, {});
           });
         });
}

bool lostUseOf(Unit &U, const Routine &R, StringRef Name) {
  return anyErrors(U) && anyNode(R.Roots.back(), [&](const Stmt &S) {
           return lostStatement(U, S, Name);
         });
}

bool isNearError(Unit &U, Site At) {
  if (!anyErrors(U))
    return false;
  const Stmt *Whole = At.Node;
  while (const auto *Outer =
             dyn_cast_or_null<Expr>(U.Code.parentOf(Whole, *At.In)))
    Whole = Outer;
  return anyNode(Whole, [&](const Stmt &S) { return isError(U, S); });
}

} // namespace clang::tidy::gpu
