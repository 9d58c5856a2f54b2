#include "checks/fixes/Warnings.h"

namespace clang::tidy::gpu {

bool makesErrorOf(Unit &U, StringRef Warning, ArrayRef<StringRef> Groups) {
  const auto Has = [&](const Twine &Flag) {
    return llvm::is_contained(
        U.Context.getDiagnostics().getDiagnosticOptions().Warnings, Flag.str());
  };
  const auto IsError = [&](StringRef Name) {
    return Has("error=" + Name) || (Has("error") && Has(Name));
  };
  return (IsError(Warning) || llvm::any_of(Groups, IsError)) &&
         !Has("no-" + Warning) && !Has("no-error=" + Warning);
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
