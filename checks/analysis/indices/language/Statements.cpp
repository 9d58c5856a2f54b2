#include "checks/analysis/indices/language/Interpreter.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu::indices {

void Interpreter::runOnHost(const Routine &Root) {
  R.Fuel = FullTank;
  enter(Root, nullptr, {}, {});
  if (R.Fuel < 0) {
    R.Accesses.clear();
    R.Traces.clear();
    R.Work.CutShort[&Root] = TooLong;
  }
}

bool Interpreter::spend() { return M.Now.IsLive && --R.Fuel >= 0; }

void Interpreter::depart() {
  M.Now.IsLive = false;
  ++R.Departures;
}

void Interpreter::executeBlock(const CompoundStmt &Block) {
  const Nest *const Outer = R.Statement;
  for (const Stmt *Each : Block.body()) {
    if (R.Tracing && !R.IsSurvey)
      R.Statement = &R.Tracing->Nests.emplace_back(
          Nest{Outer, Each, M.Now.Path, R.Within, R.Current});
    execute(Each);
  }
  R.Statement = Outer;
}

void Interpreter::addStepsSince(const Step *Before,
                                llvm::DenseSet<const Step *> &Into) {
  for (const Step *Each = M.Now.Path; Each && Each != Before;
       Each = Each->Previous)
    Into.insert(Each);
}

void Interpreter::execute(const Stmt *S) {
  if (const auto *Label = dyn_cast_or_null<LabelStmt>(S)) {
    M.Now.IsLive = true;
    Log.giveUp(Label->getBeginLoc(), "a jump is not followed");
    R.Fuel -= M.forgetAll();
    M.branchBlindly();
    ++R.Departures;
    return execute(Label->getSubStmt());
  }
  if (!S || !spend())
    return;
  if (const auto *E = dyn_cast<Expr>(S)) {
    evaluate(E);
  } else if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    executeBlock(*Block);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *Each : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        declare(*Variable);
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    executeIf(*If);
  } else if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S)) {
    executeLoop(*S);
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
    executeSwitch(*Switch);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    const FunctionDecl *Function = R.Current->Of->Function;
    Operand Result = evaluate(Return->getRetValue());
    if (!Function || !Function->getReturnType()->isReferenceType()) {
      Log.read(Result.Element, Return->getRetValue());
      Result = load(Result);
    }
    R.Current->Returns.emplace_back(M.Now, Result);
    depart();
  } else if (isa<BreakStmt, ContinueStmt>(S)) {
    (isa<BreakStmt>(S) ? Breaks : Continues)->push_back(M.Now);
    depart();
  } else if (isa<GotoStmt, IndirectGotoStmt>(S)) {
    ++Gotos;
    depart();
  } else if (const auto *Attributed = dyn_cast<AttributedStmt>(S)) {
    execute(Attributed->getSubStmt());
  } else if (const auto *Try = dyn_cast<CXXTryStmt>(S)) {
    execute(Try->getTryBlock());
  } else if (const auto *Directive = dyn_cast<OMPExecutableDirective>(S)) {
    if (Directive->hasAssociatedStmt())
      execute(Directive->getRawStmt());
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(S)) {
    Log.sync(Event::Kind::Opaque, Assembly->getAsmLoc());
    for (const Expr *Output : Assembly->outputs())
      if (const Operand Written = evaluate(Output); Written.At)
        M.forget(*Written.At);
  } else if (const auto *Empty = dyn_cast<NullStmt>(S)) {
    if (R.Tracing)
      Library->emptyStatement(*Empty);
  } else {
    Log.giveUp(S->getBeginLoc(), "this statement is not followed");
    R.Fuel -= M.forgetAll();
    M.branchBlindly();
    ++R.Departures;
  }
}

std::pair<State, State> Interpreter::split(const Expr &Condition) {
  const Expr *Test = Condition.IgnoreParenImpCasts();
  if (const auto *Not = dyn_cast<UnaryOperator>(Test);
      Not && Not->getOpcode() == UO_LNot) {
    const auto [Yes, No] = split(*Not->getSubExpr());
    return {No, Yes};
  }
  if (const auto *Logic = dyn_cast<BinaryOperator>(Test);
      Logic && Logic->isLogicalOp()) {
    const Fork From = M.fork();
    const bool IsAnd = Logic->getOpcode() == BO_LAnd;
    const auto [FirstYes, FirstNo] = split(*Logic->getLHS());
    M.Now = IsAnd ? FirstYes : FirstNo;
    const auto [Yes, No] = split(*Logic->getRHS());
    if (IsAnd)
      return {Yes, M.join(From, FirstNo, No)};
    return {M.join(From, FirstYes, Yes), No};
  }
  const Term Holds = truthOf(argument(&Condition));
  const State Before = M.Now;
  M.branch(Holds);
  const State Yes = std::exchange(M.Now, Before);
  M.branch(negated(Holds));
  return {Yes, M.Now};
}

Operand Interpreter::choose(const Term &Condition, const Operand &A,
                            const State &InA, const Operand &B,
                            const State &InB) {
  if (const auto Known = Condition.constant())
    return *Known >= 0 ? A : B;
  if (A.At && A.At == B.At && A.Element == B.Element)
    return A;
  const Value *Either =
      Pool.choice(Condition, A.At ? M.read(*A.At, InA.Cells) : A.Held,
                  B.At ? M.read(*B.At, InB.Cells) : B.Held);
  for (const Operand *Side : {&A, &B})
    if (Side->At)
      M.abandon(*Side->At);
  return Either;
}

Operand Interpreter::fork(const Expr &Condition,
                          llvm::function_ref<Operand()> Then,
                          llvm::function_ref<Operand()> Else) {
  const Fork From = M.fork();
  const unsigned DeparturesBefore = R.Departures;
  const unsigned AbortsBefore = R.Aborts;
  const size_t ReturnsBefore = R.Current->Returns.size();
  auto [Yes, No] = split(Condition);
  M.Now = Yes;
  const Operand First = Then();
  Yes = std::exchange(M.Now, No);
  const Operand Second = Else();
  No = M.Now;
  Term IsFirst;
  M.Now = M.join(From, Yes, No, &IsFirst);
  if (R.Departures == DeparturesBefore)
    M.Now.Path = From.Path;
  if (R.Tracing && R.Aborts != AbortsBefore)
    addStepsSince(From.Path, R.Tracing->Asserted);
  if (R.Tracing && R.Current->Of == R.Tracing->Entered &&
      R.Current->Returns.size() != ReturnsBefore)
    addStepsSince(From.Path, R.Tracing->Survived);
  return choose(IsFirst, First, Yes, Second, No);
}

void Interpreter::executeIf(const IfStmt &If) {
  if (If.isConsteval())
    return execute(If.isNegatedConsteval() ? If.getThen() : If.getElse());
  execute(If.getInit());
  execute(If.getConditionVariableDeclStmt());
  fork(
      *If.getCond(), [&] { return execute(If.getThen()), Operand(); },
      [&] { return execute(If.getElse()), Operand(); });
}

void Interpreter::executeSwitch(const SwitchStmt &Switch) {
  execute(Switch.getInit());
  execute(Switch.getConditionVariableDeclStmt());
  const Term Selector = number(argument(Switch.getCond()));
  const Fork From = M.fork();
  const unsigned DeparturesBefore = R.Departures;

  llvm::DenseMap<const SwitchCase *, State> Entries;
  const SwitchCase *Default = nullptr;
  for (const SwitchCase *Label = Switch.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase()) {
    const auto *Case = dyn_cast<CaseStmt>(Label);
    if (!Case) {
      Default = Label;
      continue;
    }
    const Term Low = number(argument(Case->getLHS()));
    const Term High = Case->getRHS() ? number(argument(Case->getRHS())) : Low;
    const Term Matches = Math.both(Selector - Low, High - Selector);
    const State Before = M.Now;
    M.branch(Matches);
    Entries[Label] = std::exchange(M.Now, Before);
    M.branch(negated(Matches));
  }
  std::vector<State> Ends;
  (Default ? Entries[Default] : Ends.emplace_back()) = M.Now;
  M.Now.IsLive = false;

  const llvm::SaveAndRestore Inner(Breaks, &Ends);
  const Stmt *Body = Switch.getBody();
  const auto *Block = dyn_cast<CompoundStmt>(Body);
  for (const Stmt *Each :
       Block ? ArrayRef<const Stmt *>(Block->body_begin(), Block->body_end())
             : ArrayRef(Body)) {
    while (const auto *Label = dyn_cast<SwitchCase>(Each)) {
      M.Now = M.join(From, Entries.lookup(Label), M.Now);
      Each = Label->getSubStmt();
    }
    execute(Each);
  }
  for (const State &End : llvm::reverse(Ends))
    M.Now = M.join(From, End, M.Now);
  R.Departures -= Ends.size() - (Default ? 0 : 1);
  if (R.Departures == DeparturesBefore)
    M.Now.Path = From.Path;
}

} // namespace clang::tidy::gpu::indices
