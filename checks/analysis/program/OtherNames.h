// The names under which a description knows a class that its library has since
// put behind an alias, or whose members it has moved to a base.
#pragma once

#include "checks/libraries/Libraries.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::tidy::gpu {

class OtherNames {
public:
  OtherNames(ASTContext &Context, const Libraries &Known)
      : Context(Context), Known(Known) {}

  void add(const NamedDecl &Named, SmallVectorImpl<std::string> &Names);
  /// Takes in what has been parsed since. False if that changes the names of a
  /// class that it was asked about.
  bool catchUp();

private:
  using NamesByClass = llvm::DenseMap<const Decl *, SmallVector<StringRef, 1>>;

  ASTContext &Context;
  const Libraries &Known;
  llvm::DenseSet<const Decl *> Asked;
  /// `using Array4 = ArrayND<T, 4>` names each `ArrayND<T, 4>`.
  NamesByClass Aliases;
  /// `View::size` names the `size` that View inherits.
  NamesByClass Heirs;
};

} // namespace clang::tidy::gpu
