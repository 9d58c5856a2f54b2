// The classes and functions that a project names for its CPU build alone, as in
// `using complex_t = std::complex<double>` under an #if. A GPU build has others
// in their place, so nothing is known of those.
#pragma once

#include "checks/analysis/program/Call.h"
#include "checks/analysis/source/GpuBranches.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace clang::tidy::gpu {

class CpuStandIns {
public:
  CpuStandIns(ASTContext &Context, SourceTokens &Tokens, GpuBranches &Branches)
      : Context(Context), Tokens(Tokens), Branches(Branches) {}

  bool includes(const CXXRecordDecl *Class);
  /// Whether the callee is one, or was found through one.
  bool chooseCallee(const Call &C);

private:
  void collectOnce();
  void collect(const DeclContext &Scope);
  void add(const NamedDecl &Alias);

  ASTContext &Context;
  SourceTokens &Tokens;
  GpuBranches &Branches;
  bool IsCollected = false;
  llvm::DenseSet<const Decl *> Targets;
  llvm::StringSet<> NamespaceAliases;
};

} // namespace clang::tidy::gpu
