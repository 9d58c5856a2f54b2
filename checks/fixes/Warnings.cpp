#include "checks/fixes/Warnings.h"
#include "checks/fixes/OtherBuilds.h"

namespace clang::tidy::gpu {

/// `#pragma GCC diagnostic error "-Wshadow"`, wherever it stands.
static bool isErrorByPragma(Unit &U, StringRef Warning) {
  const std::string Quoted = ("\"-W" + Warning + "\"").str();
  return llvm::any_of(projectFiles(U), [&](FileID File) {
    return llvm::any_of(U.Tokens.of(File).Directives, [&](const Directive &D) {
      const Excerpt Words{File, D.Operands};
      return D.Keyword == "pragma" && Words.spells("error") &&
             Words.spells(Quoted);
    });
  });
}

bool makesErrorOf(Unit &U, StringRef Warning, ArrayRef<StringRef> Groups) {
  const auto Has = [&](const Twine &Flag) {
    return llvm::is_contained(
        U.Context.getDiagnostics().getDiagnosticOptions().Warnings, Flag.str());
  };
  const auto IsError = [&](StringRef Name) {
    return Has("error=" + Name) || (Has("error") && Has(Name));
  };
  if (isErrorByPragma(U, Warning))
    return true;
  return (IsError(Warning) || llvm::any_of(Groups, IsError)) &&
         !Has("no-" + Warning) && !Has("no-error=" + Warning);
}

bool mayWarnOfLostConstant(Unit &U, Site Name) {
  const VarDecl *Table = variableOf(Name.Node);
  if (!Table || Table->getType()->isScalarType() ||
      !Table->getType().isConstant(U.Context) ||
      llvm::none_of(U.Context.getDiagnostics().getDiagnosticOptions().Warnings,
                    [](StringRef Each) { return Each.starts_with("error"); }))
    return false;
  // Past the subscripts and fields, to the value that is read or the address.
  const auto *Part = cast<Expr>(Name.Node);
  for (const Stmt *Outer = U.Code.parentOf(Part, *Name.In);
       isa_and_nonnull<ImplicitCastExpr, ParenExpr, ArraySubscriptExpr,
                       MemberExpr, CXXOperatorCallExpr>(Outer) &&
       (Part->isGLValue() || isa<ArraySubscriptExpr>(Outer));
       Outer = U.Code.parentOf(Outer, *Name.In))
    Part = cast<Expr>(Outer);
  return !Part->isValueDependent() && Part->isEvaluatable(U.Context);
}

bool forbidsImplicitCopy(Unit &U, const CXXRecordDecl &Class) {
  return !Class.hasUserDeclaredCopyConstructor() &&
         !U.Sources.isInSystemHeader(Class.getLocation()) &&
         ((Class.hasUserDeclaredCopyAssignment() &&
           makesErrorOf(U, "deprecated-copy", {"deprecated", "extra"})) ||
          (Class.hasUserDeclaredDestructor() &&
           makesErrorOf(U, "deprecated-copy-with-dtor",
                        {"deprecated", "deprecated-copy-dtor"})));
}

} // namespace clang::tidy::gpu
