// The language core: runs C++ symbolically. Both sides of a branch are run and
// joined, and one iteration stands for all of a loop. What neither it nor a
// model understands becomes unknown.
#pragma once

#include "checks/analysis/indices/state/Interfaces.h"
#include "checks/analysis/indices/state/Pointers.h"
#include "checks/analysis/indices/state/Recorder.h"
#include "checks/analysis/indices/state/Regions.h"

namespace clang::tidy::gpu::indices {

class Interpreter : public Language, RunPart {
public:
  explicit Interpreter(Run &R) : RunPart(R), Raw(R), Memory(R), Log(R) {}
  void consult(Models &Given) { Library = &Given; }

  /// With unknown arguments.
  void runOnHost(const Routine &Root);

  Operand evaluate(const Expr *E) override;
  Argument argument(const Expr *E) override;
  Operand enter(const Routine &Callee, const Argument *Object,
                ArrayRef<Argument> Given, SourceLocation CallLoc) override;
  Operand pointee(const Value *Pointer) override;
  const Value *build(QualType Class, ArrayRef<Argument> Given,
                     SourceLocation Loc) override;
  void callUnknown(const Call &C, ArrayRef<Argument> All) override;

private:
  struct Loop;

  // Statements.cpp
  void execute(const Stmt *S);
  void executeIf(const IfStmt &If);
  void executeBlock(const CompoundStmt &Block);
  void addStepsSince(const Step *Before, llvm::DenseSet<const Step *> &Into);
  void executeSwitch(const SwitchStmt &Switch);
  std::pair<State, State> split(const Expr &Condition);
  Operand fork(const Expr &Condition, llvm::function_ref<Operand()> Then,
               llvm::function_ref<Operand()> Else);
  Operand choose(const Term &Condition, const Operand &A, const State &InA,
                 const Operand &B, const State &InB);
  void depart();
  bool spend();

  // Loops.cpp
  void executeLoop(const Stmt &S);
  void runBlock(const Stmt &Body);
  void runLoop(const Loop &L);
  void runFirstIterations(const Loop &L, SmallVectorImpl<Place> &Changed);
  void leaveLoopEarly(size_t ReturnsBefore);
  bool runIteration(const Loop &L, bool IsFirstOnly,
                    SmallVectorImpl<Place> &Changed);
  std::pair<Term, Term> setCounter(const Loop &L, bool IsFirstOnly);
  bool enterCounted(const Loop &L, const Term &Index, const Term &Stride);

  // Variables.cpp
  void declare(const VarDecl &Variable);
  Operand initialValue(QualType Type, const Expr *Initializer);
  const Value *fieldValue(const FieldDecl &Field, const Expr *Initializer);
  Place placeOf(const ValueDecl &Named, Frame &In);
  Place placeOfGlobal(const ValueDecl &Named);
  Place thisOf(Frame &In);
  const Region *elementOf(const ValueDecl *Named, const Frame &In);
  bool isInBlockMemory(const VarDecl &Variable);
  Operand evaluateName(const DeclRefExpr &Name);
  Operand evaluateMember(const Expr &E, const MemberAccess &Member);
  void abandonWhatItWrites(const Routine &Body);
  const Value *makeClosure(const LambdaExpr &Lambda);

  // Expressions.cpp
  Operand evaluateNode(const Expr &E);
  void addSway(const Expr &E, Operand &Result);
  Operand evaluateCast(const CastExpr &Cast);
  Operand evaluateList(const InitListExpr &List);
  Operand evaluateUnknown(const Expr &E);
  const Value *constantOf(const Expr &E);
  const Value *narrowed(const CastExpr &Cast, const Argument &From);
  const Value *load(const Operand &From);
  const Value *valueOf(const Expr *E);

  // Operators.cpp
  Operand evaluateUnary(UnaryOperatorKind Kind, const Expr &Sub);
  Operand evaluateBinary(BinaryOperatorKind Kind, const Expr &Left,
                         const Expr &Right);
  std::optional<Operand> evaluateOperator(const Expr &E);
  const Value *compute(BinaryOperatorKind Kind, const Argument &Left,
                       const Argument &Right);
  Term factor(const Term &Own, const Term &Other);
  const Value *roundedUp(const Expr &Real);

  // Calls.cpp
  Operand evaluateCall(const Call &C);
  Operand construct(QualType Type, const Call &C);
  Arguments argumentsOf(const Call &C);
  void traceUnknown(const Call &C, ArrayRef<Argument> All);
  const Routine *bodyToFollow(const Call &C);
  void initializeMembers(const CXXConstructorDecl &Constructor);

  // Subscripts.cpp
  Operand evaluateSubscript(const ArraySubscriptExpr &Subscript);
  const Value *evaluateNew(const CXXNewExpr &New);
  const Value *addressOf(const Expr &Sub);
  const Value *decayed(const Expr &Array);
  std::optional<Term> lengthOfArray(const Expr &Array);

  Models *Library = nullptr;
  Pointers Raw;
  Regions Memory;
  Recorder Log;

  std::deque<Closure> Closures;
  llvm::DenseMap<const ValueDecl *, Place> Globals;
  llvm::DenseMap<const Value *, Place> Pointees;
  /// Out of the innermost loop or switch.
  std::vector<State> *Breaks = nullptr, *Continues = nullptr;
  unsigned Gotos = 0;
  /// Constants of a CPU build that differ from thread to thread on a GPU.
  llvm::DenseSet<const VarDecl *> Varying;
  /// What the real numbers that were assigned to each cell depend on.
  llvm::DenseMap<unsigned, Sway> AssignedReals;
  /// Of the loops that are being run.
  SmallVector<Place, 4> Counters;
  /// What each body changed last time, which saves a nest of loops from
  /// finding that out again at every level.
  llvm::DenseMap<const Stmt *, SmallVector<const ValueDecl *, 2>> ChangedBy;
};

} // namespace clang::tidy::gpu::indices
