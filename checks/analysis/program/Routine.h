// The unit that the analysis assigns to the host, to the device, or to both.
#pragma once

#include "checks/analysis/program/Call.h"
#include "checks/analysis/source/Macros.h"

namespace clang::tidy::gpu {

/// The body of a function, of a lambda or of a loop macro, or an initialiser
/// outside any function. The routines nested in it are not part of it.
struct Routine {
  /// Null for a loop macro's body and for an initialiser.
  const FunctionDecl *Function = nullptr;
  const LambdaExpr *Lambda = nullptr;
  std::optional<MacroCall> LoopMacro;
  /// The field or global, if this is its initialiser.
  const ValueDecl *Initialized = nullptr;
  const Routine *Parent = nullptr;
  /// The class of 'this', or null.
  const CXXRecordDecl *Class = nullptr;
  /// A constructor's initialisers, then the body.
  SmallVector<const Stmt *, 1> Roots;
  bool IsTemplate = false;
  bool IsInSystemHeader = false;

  /// The evaluated expressions that can name, reach or make an object.
  std::vector<const Expr *> Expressions;
  std::vector<const Call *> Calls;
  std::vector<const Routine *> Nested;
  SmallVector<const ReturnStmt *, 1> Returns;

  /// The lambda or the loop body, as a child of the parent routine.
  const Stmt *node() const { return Lambda ? Lambda : Roots.back(); }
  SourceLocation location() const { return node()->getBeginLoc(); }
  SourceRange range() const {
    return Function && !Lambda ? Function->getSourceRange()
                               : node()->getSourceRange();
  }

  const Routine &outermost() const {
    return Parent ? Parent->outermost() : *this;
  }
  bool isWithin(const Routine &Outer) const {
    return this == &Outer || (Parent && Parent->isWithin(Outer));
  }
  /// Visits this routine and all that are nested in it.
  void forEachWithin(llvm::function_ref<void(const Routine &)> Visit) const {
    Visit(*this);
    for (const Routine *Inner : Nested)
      Inner->forEachWithin(Visit);
  }
};

/// An expression in its routine. Instantiations of a template share some nodes.
struct Site {
  const Expr *Node = nullptr;
  const Routine *In = nullptr;
};

} // namespace clang::tidy::gpu
