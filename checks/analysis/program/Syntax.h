// One view of expressions, whether they are resolved, dependent or erroneous.
#pragma once

#include "clang/AST/ExprCXX.h"

namespace clang::tidy::gpu {

/// Skips parentheses, implicit nodes, copies, std::move and std::forward.
const Expr *bare(const Expr *E);

/// Whether the call returns its only argument, as std::move does.
bool isIdentityCall(const Expr &E);

/// The variable that \p E names, or null.
const VarDecl *variableOf(const Expr *E);
/// For a name from `auto [dx, dy] = spacing();` outside any function, the
/// variable that holds both; else null.
const VarDecl *globalDecomposedFor(const Expr &E);
/// The field behind the `data` of `&Grid::data` or `auto &[data, n] = grid`.
const FieldDecl *fieldAliasedBy(const Expr &E);

/// The type of \p E, also where it is a dependent 'auto' or member.
QualType knownTypeOf(const Expr *E);

/// The value of a condition, if it is a constant.
std::optional<bool> constantCondition(const Expr *E, const ASTContext &Context);

/// Calls \p Visit on the children that run when \p Parent does, except for the
/// bodies of lambdas.
void forEachEvaluatedChild(const Stmt &Parent, const ASTContext &Context,
                           llvm::function_ref<void(const Stmt &)> Visit);

/// Whether \p Test holds for \p S, which may be null, or for a node below it.
bool anyNode(const Stmt *S, llvm::function_ref<bool(const Stmt &)> Test);

/// On one line, as it is written.
std::string textOf(const Expr &E, const ASTContext &Context);

struct MemberAccess {
  /// Null when 'this' is implied and has no node of its own.
  const Expr *Base = nullptr;
  bool IsArrow = false;
  SourceLocation NameLoc;
  /// Empty if the member is unknown; several for dependent overloads.
  SmallVector<const NamedDecl *, 1> Members;
  bool IsQualified = false;

  const FieldDecl *field() const {
    return Members.size() == 1 ? dyn_cast<FieldDecl>(Members[0]) : nullptr;
  }
};

/// \p Enclosing is the class of 'this', for the names that a template implies.
std::optional<MemberAccess> asMemberAccess(const Expr &E,
                                           const CXXRecordDecl *Enclosing);

/// The pointer that \p E goes through, if it is `*p`, `p[i]` or `p->member`.
const Expr *dereferencedPointer(const Expr &E);

/// The address in `new (address) T`, or null.
const Expr *placementAddressOf(const CXXNewExpr &New);

} // namespace clang::tidy::gpu
