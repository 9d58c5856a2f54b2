// All that the language core and the models of the libraries ask of each other.
#pragma once

#include "checks/analysis/indices/state/Run.h"

namespace clang::tidy::gpu::indices {

class Language {
public:
  virtual ~Language() = default;

  virtual Operand evaluate(const Expr *E) = 0;
  virtual Argument argument(const Expr *E) = 0;
  virtual Operand enter(const Routine &Callee, const Argument *Object,
                        ArrayRef<Argument> Given, SourceLocation CallLoc) = 0;
  virtual Operand pointee(const Value *Pointer) = 0;
  /// An object of the user's class, if the arguments fit only one constructor.
  virtual const Value *build(QualType Class, ArrayRef<Argument> Given,
                             SourceLocation Loc) = 0;
  /// Forgets what the call may change.
  virtual void callUnknown(const Call &C, ArrayRef<Argument> All) = 0;
};

class Models {
public:
  virtual ~Models() = default;

  /// None if no model knows the callee.
  virtual std::optional<Operand> call(const Call &C,
                                      ArrayRef<Argument> All) = 0;
  /// Evaluates the arguments itself, as one of them may receive the result.
  virtual const Value *allocate(const Call &C) = 0;
  virtual const Value *construct(ShapeRole Role, ArrayRef<Argument> Given,
                                 SourceLocation Loc) = 0;
  /// None unless the array has one dimension.
  virtual std::optional<Interval> boundsOfVector(const Argument &Array) = 0;
  /// Null unless the role tells a thread its place.
  virtual const Value *coordinates(ShapeRole Role) = 0;
  /// What the launch gave for shared arrays without a size, or null.
  virtual const Value *sharedBytes() = 0;
  /// For a kernel that is the loops of a macro.
  virtual void runOnDevice(const Kernel &K,
                           llvm::function_ref<void()> Body) = 0;

  // What a library's macros become in a CPU build, in a kernel.
  /// None unless it stands for a thread's place.
  virtual std::optional<const Value *>
  literal(const IntegerLiteral &Number) = 0;
  virtual void emptyStatement(const NullStmt &Empty) = 0;
  virtual void countedLoop(const Stmt &Loop, Scope *Opened) = 0;
};

} // namespace clang::tidy::gpu::indices
