// An index of the user's code: routines, calls, and uses of names.
#pragma once

#include "checks/analysis/program/Names.h"
#include "checks/analysis/program/Routine.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace clang::tidy::gpu {

class Program {
public:
  Program(ASTContext &Context, Names &AllNames, Macros &AllMacros)
      : Context(Context), AllNames(AllNames), AllMacros(AllMacros) {}

  /// Indexes what has been parsed since the last call, which must come before
  /// any call of routineOf.
  void catchUp();
  /// Whether what has been parsed since changes routines that it has.
  bool isOutdated() const;

  ASTContext &context() const { return Context; }
  /// The routines outside system headers, in the order of their indexing.
  ArrayRef<const Routine *> routines() const { return UserRoutines; }
  /// Those outside system headers.
  ArrayRef<const FieldDecl *> fields() const { return Fields.getArrayRef(); }
  /// Null if the body is not seen. A member of a template that was never
  /// instantiated gives the template's body. Library code is indexed on demand.
  const Routine *routineOf(const FunctionDecl *Function);
  /// Several for a generic lambda: the template, then its instantiations.
  ArrayRef<const Routine *> routinesOfClosure(const CXXRecordDecl *Closure);

  /// Whether this part of a template was instantiated, and is better judged
  /// there.
  bool isSuperseded(const Routine &R) const;
  bool isSuperseded(const Call &C) const;

  const Call *callAt(Site At) const {
    return CallsBySite.lookup({At.Node, At.In});
  }
  /// Calls from the user's code.
  ArrayRef<const Call *> callersOf(const Routine &Callee);
  /// Of a variable; of a field that can hold an address or other fields; or of
  /// a function, other than to call it.
  ArrayRef<Site> usesOf(const ValueDecl *Named) const;
  /// The constructor calls and initialiser lists that make this very class.
  ArrayRef<Site> constructionsOf(const CXXRecordDecl *Record) const;
  /// Null for a variable that is not local.
  const Routine *declarerOf(const VarDecl *Local) const {
    return Declarers.lookup(Local);
  }
  const Routine *initializerOf(const FieldDecl &Field) const {
    return Declarers.lookup(&Field);
  }
  /// Null at the top of \p In.
  const Stmt *parentOf(const Stmt *Child, const Routine &In);
  /// The same, past an initialiser's list in parentheses, which has no type.
  const Stmt *consumerOf(const Expr *Value, const Routine &In);

private:
  class DeclarationFinder;

  void addFunction(const FunctionDecl &Function);
  void addInitializer(const ValueDecl &Declared, const Expr &Initializer);
  void addLambda(const LambdaExpr &Lambda, Routine &Parent);
  bool addLoopBody(const Stmt &Body, const Stmt &Loop, Routine &Parent);
  Routine &addNested(Routine &Parent);
  void fill(Routine &R);
  void index(const Stmt &S, Routine &In);
  void indexExpression(const Expr &E, Routine &In);
  void indexCallers();

  ASTContext &Context;
  Names &AllNames;
  Macros &AllMacros;

  std::deque<Routine> Routines;
  std::deque<Call> Calls;
  std::vector<const Routine *> UserRoutines;
  llvm::SetVector<const FieldDecl *> Fields;
  bool IsCatchingUp = false;
  /// Of the call that was indexed last, whose children come next.
  const Expr *LastCallee = nullptr;
  /// As `grid.size()`, where the template of `Grid<T> &grid` is only declared.
  std::vector<Site> Unresolved;
  std::vector<const FunctionTemplateDecl *> GenericLambdas;
  llvm::DenseMap<const FunctionDecl *, const Routine *> ByFunction;
  std::map<const CXXRecordDecl *, SmallVector<const Routine *, 1>> ByClosure;
  llvm::DenseMap<std::pair<const Expr *, const Routine *>, const Call *>
      CallsBySite;
  /// The calls that may be of a function, or of an instance of it.
  llvm::DenseMap<const Decl *,
                 SmallVector<std::pair<const Call *, const FunctionDecl *>, 0>>
      Named;
  size_t IndexedCalls = 0;
  /// Vectors, so that a caller's view survives the map's growth on demand.
  llvm::DenseMap<const Decl *, std::vector<const Call *>> Callers;
  llvm::DenseMap<const Decl *, std::vector<Site>> Uses;
  llvm::DenseMap<const Decl *, const Routine *> Declarers;
  /// Where the routines and calls outside templates end.
  llvm::DenseSet<SourceLocation> InstantiatedRoutines, InstantiatedCalls;
  std::map<const Routine *, llvm::DenseMap<const Stmt *, const Stmt *>> Parents;
};

} // namespace clang::tidy::gpu
