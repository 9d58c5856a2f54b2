// Calls of all shapes: functions, methods, operators, constructors, launches.
#pragma once

#include "clang/AST/ExprCXX.h"

namespace clang::tidy::gpu {

struct Routine;

struct Call {
  const Expr *Node = nullptr;
  const Routine *In = nullptr;
  /// Null until a template is instantiated, or after an error.
  const FunctionDecl *Callee = nullptr;
  /// The callee, or else the overloads that it will be chosen from.
  SmallVector<const FunctionDecl *, 1> Candidates;
  /// Null for a function, and where a template implies 'this'.
  const Expr *Object = nullptr;
  bool IsArrow = false;
  bool IsQualified = false;
  /// A launch with <<<>>>.
  bool LaunchesFunction = false;
  ArrayRef<const Expr *> Arguments;
  ArrayRef<TemplateArgumentLoc> TemplateArguments;
  SourceLocation NameLoc;

  /// A function with the callee's name, or null.
  const FunctionDecl *named() const {
    return Candidates.empty() ? nullptr : Candidates.front();
  }
  const Expr *argument(std::optional<unsigned> Index) const {
    return Index && *Index < Arguments.size() ? Arguments[*Index] : nullptr;
  }
};

std::optional<Call> asCall(const Expr &E, const CXXRecordDecl *Enclosing);

/// The call operators of a class, templates and inherited ones included.
SmallVector<const FunctionDecl *, 1> callOperatorsOf(const CXXRecordDecl *Of);

bool canBeDereferenced(const CXXRecordDecl *Class);

/// The parameter that receives the argument; a pack takes all that remain.
const ParmVarDecl *parameterFor(const FunctionDecl &Function, unsigned Index);

} // namespace clang::tidy::gpu
