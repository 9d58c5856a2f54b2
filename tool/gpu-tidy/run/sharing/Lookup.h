// Whether a declaration could change what one use of its name means.
#pragma once

#include "clang/AST/Expr.h"
#include "clang/Sema/Sema.h"

namespace clang::tidy::gpu {

struct NameUse {
  /// Null where the name is not called.
  const CallExpr *Call = nullptr;
  /// The namespace that it stands in; null in an instantiation, where only the
  /// arguments find further declarations.
  const DeclContext *Scope = nullptr;
  /// The namespace of what it found, or null.
  const DeclContext *Found = nullptr;
  bool IsQualified = false;
};

/// Inline and unnamed namespaces count as the one around them.
const DeclContext *namespaceOf(const Decl &D);

/// \p IsOpened says that a using-directive names the entity's namespace.
bool canAffect(Sema &Compiler, const Decl &Entity, bool IsOpened,
               const NameUse &Use);

} // namespace clang::tidy::gpu
