#include "checks/fixes/Warnings.h"
#include "checks/fixes/OtherBuilds.h"

namespace clang::tidy::gpu {

/// `#pragma GCC diagnostic error "-Wshadow"`, wherever it stands. An empty name
/// stands for any.
static bool isErrorByPragma(Unit &U, StringRef Warning) {
  const std::string Quoted = ("\"-W" + Warning + "\"").str();
  return llvm::any_of(projectFiles(U), [&](FileID File) {
    return llvm::any_of(U.Tokens.of(File).Directives, [&](const Directive &D) {
      const Excerpt Words{File, D.Operands};
      return D.Keyword == "pragma" && Words.spells("error") &&
             (Warning.empty() || Words.spells(Quoted));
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

static bool makesAnyError(Unit &U) {
  return isErrorByPragma(U, {}) ||
         llvm::any_of(
             U.Context.getDiagnostics().getDiagnosticOptions().Warnings,
             [](StringRef Each) { return Each.starts_with("error"); });
}

bool mayWarnOfLostConstant(Unit &U, Site Name) {
  const QualType Type = Name.Node->getType();
  if (Type->isScalarType() || !Type.isConstant(U.Context))
    return false;
  // Some number that is computed from it is a constant, or it is a string.
  bool IsLost =
      Type->isArrayType() && U.Context.getBaseElementType(Type)->isCharType();
  for (const Stmt *S = Name.Node; isa_and_nonnull<Expr>(S);
       S = U.Code.parentOf(S, *Name.In))
    if (const auto *E = cast<Expr>(S);
        !E->isValueDependent() && !E->getType().isNull())
      IsLost |= E->getType()->isScalarType() &&
                !E->getType()->isPointerType() && E->isEvaluatable(U.Context);
  return IsLost && makesAnyError(U);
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
