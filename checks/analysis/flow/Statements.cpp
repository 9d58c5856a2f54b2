// Control flow and scopes. Clang's CFG knows no destructors in a template and
// nothing of the text that a build skipped, so this walks the tree.
#include "checks/analysis/flow/Recorder.h"
#include "checks/analysis/kernels/Placement.h"
#include "checks/support/LLVMVersions.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu::flow {

static constexpr size_t MaxHelperSteps = 30000;
static constexpr unsigned MaxSplicedCalls = 10;

const Stmt *recordTimeline(Analysis &A, Timeline &Line) {
  Line.Events.emplace_back();
  Line.DefaultQueue = &Line.Things.add();
  Frame Root{&Line.Root};
  if (Line.Root.Class) {
    Line.This = Line.Things.make(typeDeclaredBy(Line.Root.Class), true);
    Objects::retain(Line.This.Object);
  }
  Root.This = Line.This;
  if (Line.This)
    Line.Ports.emplace_back(Elsewhere::OwnObject, Line.This.Object);
  Walker W(A, Line);
  W.splice(Root);
  Line.Returns = W.Last != Writer::Nowhere;
  W.F = &Line.Frames.front();
  W.append(Event::Kind::None, {}, nullptr);
  return W.Obstacle;
}

bool Walker::canSplice(const Routine *Body, bool IsKernel) const {
  unsigned Depth = 0;
  for (const Frame *Each = F; Each; Each = Each->Caller, ++Depth)
    if (Each->In == Body)
      return false;
  return Body && !Body->IsInSystemHeader && Depth < MaxSplicedCalls &&
         (HelperSteps < MaxHelperSteps || IsKernel);
}

Frame Walker::frameFor(const Routine &Body, const Expr *Entry,
                       Part This) const {
  return {&Body, F, Entry, This, F->Side, F->By, F->SkipsSome};
}

Value Walker::splice(const Frame &Inner, const Invocation *Given) {
  const Routine &Body = *Inner.In;
  if (U.Branches.hides(Body.range()))
    Line.WithHiddenCode.insert(&Body);
  Target Exit{Locals.size()};
  const llvm::SaveAndRestore KeepJumps(Out, Jumps{&Exit});
  const llvm::SaveAndRestore KeepResult(Returned, std::optional<Value>());
  // What the function's own text holds is never cut short.
  const llvm::SaveAndRestore Deeper(HelperDepth,
                                    HelperDepth + !Body.isWithin(Line.Root));
  if (Body.Function && Inner.Caller)
    for (const auto [Index, Parameter] :
         llvm::enumerate(Body.Function->parameters()))
      bind(*Parameter, Given ? Given->argument(Index) : Value(),
           Given ? Given->C.argument(Index) : nullptr);
  const llvm::SaveAndRestore<const Frame *> KeepFrame(
      F, &Line.Frames.emplace_back(Inner));
  if (const auto *Constructor =
          dyn_cast_or_null<CXXConstructorDecl>(Body.Function))
    initializeMembers(*Constructor);
  if (Body.LoopMacro || !visitLoopMacro(*Body.Roots.back()))
    visit(Body.Roots.back());
  leaveScope(Exit.LiveLocals, Body.Roots.back()->getEndLoc());
  Last = join(Last, Exit.Arrivals);
  return Returned.value_or(Value());
}

/// Whether only a null pointer keeps it from doing all its work, and no count
/// of owners or flag.
static bool isPlainDestructor(const Routine &Body) {
  return Body.Returns.empty() && !anyNode(Body.Roots.back(), [](const Stmt &S) {
           const auto *If = dyn_cast<IfStmt>(&S);
           return If && anyNode(If->getCond(), [](const Stmt &Part) {
                    const auto *Member = dyn_cast<MemberExpr>(&Part);
                    const auto *Unary = dyn_cast<UnaryOperator>(&Part);
                    return (Member && !Member->getType()->isPointerType()) ||
                           (Unary && Unary->getOpcode() == UO_Deref) ||
                           isa<ArraySubscriptExpr>(Part);
                  });
         });
}

bool Walker::runDestructor(Tracked &Object) {
  const CXXRecordDecl *Class = Object.BuiltAs;
  const CXXDestructorDecl *Destructor =
      Class ? Class->getDestructor() : nullptr;
  if (!Destructor || !Destructor->isUserProvided())
    return false;
  const Routine *Body = U.Code.routineOf(Destructor);
  if (!canSplice(Body) || Object.isExposed() || Object.isLost() ||
      Class->getNumBases() > 0 || !isPlainDestructor(*Body)) {
    // It may copy what the object was given, but keeps nothing.
    for (const Slot *Member : llvm::make_second_range(Object.Members))
      if (Member->Held && Member->Held.Object->Owners > 1)
        append(Event::Kind::Escapes, Member->Held, nullptr);
    return false;
  }
  splice(frameFor(*Body, nullptr, {&Object}));
  return true;
}

void Walker::initializeMembers(const CXXConstructorDecl &Constructor) {
  for (const CXXCtorInitializer *Each : Constructor.inits()) {
    const FieldDecl *Field = Each->getMember();
    if (!Field) {
      escape(evaluate(Each->getInit()), Each->getInit());
      continue;
    }
    const Value Given = initialValue(Field->getType(), Each->getInit());
    if (!Given || !F->This) {
      escape(Given, Each->getInit());
      continue;
    }
    Slot &Member = Line.Things.addSlot(Field, Field->getType(), Under);
    fill(Member, Given, Each->getInit());
    Given.Object->IsShared |= F->This.Object->IsShared;
    Objects::retain(Member.owned());
    F->This.Object->Members[Field] = &Member;
  }
}

void Walker::bind(const VarDecl &Variable, const Value &Given,
                  const Expr *From) {
  const QualType Type = Variable.getType();
  if (!Given && !Given.Place) {
    Variables.erase(&Variable);
    if (varies(From))
      Varying.insert(&Variable);
    return;
  }
  if (Type->isReferenceType() && Given.Place && !Given.IsAddress &&
      !Given.Slice) {
    Variables[&Variable] = Given.Place;
    return;
  }
  // A reference keeps a temporary alive.
  Slot &Added = Line.Things.addSlot(
      &Variable,
      From && !bare(From)->isLValue() ? Type.getNonReferenceType() : Type,
      Under);
  Added.IsElement = Given.IsElement && Type->isReferenceType();
  fill(Added, Given, From);
  Variables[&Variable] = &Added;
  Objects::retain(Added.owned());
  if (Added.CanOwn)
    Locals.push_back(&Added);
}

void Walker::declare(const VarDecl &Variable) {
  // The initialiser of a static runs once, and it may have changed since.
  if (!Variable.hasLocalStorage() || Variable.isConstexpr() ||
      isOnlyArgumentArray(U, Variable))
    return;
  const QualType Type = Variable.getType();
  Value Given = initialValue(Type, Variable.getInit());
  if (isa<DecompositionDecl>(Variable))
    return escape(Given, Variable.getInit());
  if (!Given && F->Side == Space::Host)
    Given = make(Type, Variable.hasInit() &&
                           !isZero(Variable.getInit(), U.Context) &&
                           !Variable.getInit()->isNullPointerConstant(
                               U.Context, Expr::NPC_ValueDependentIsNotNull));
  bind(Variable, Given, Variable.getInit());
  if (F->Side == Space::Host && LoopStart != Nowhere && Type->isIntegerType())
    Varying.insert(&Variable);
}

void Walker::leaveScope(size_t LiveLocals, SourceLocation Loc) {
  for (; Locals.size() > LiveLocals; Locals.pop_back())
    release(Locals.back()->owned(), Loc);
}

void Walker::jump(Target *To, SourceLocation Loc) {
  if (To) {
    // The locals die on this path, and live on on the others.
    SmallVector<Tracked *, 16> Counted;
    for (size_t Index = Locals.size(); Index-- > To->LiveLocals;)
      release(Locals[Index]->owned(), Loc, &Counted);
    for (Tracked *Each : Counted)
      ++Each->Owners;
    To->Arrivals = join(To->Arrivals, Last);
  }
  Last = Nowhere;
}

void Walker::visitReturn(const ReturnStmt &Return) {
  Value Given = evaluate(Return.getRetValue());
  if (Given && !F->Caller)
    Given.Object->IsReturned = true;
  if (!F->Caller || F->In->Returns.size() > 1 || Given.IsAddress) {
    escape(Given, Return.getRetValue());
    Objects::retain(Given.IsBorrowed ? nullptr : Given.Object);
    Given = {};
  }
  const QualType Type =
      F->In->Function ? F->In->Function->getReturnType() : QualType();
  const bool IsReference = !Type.isNull() && Type->isReferenceType();
  Tracked *Kept = Given.IsBorrowed || IsReference ? nullptr : Given.Object;
  // The caller has a name of its own for what the helper made.
  if (Kept && Kept->Name && Kept->Name->getDeclContext() == F->In->Function)
    Kept->Name = nullptr;
  if (!IsReference)
    Given.Place = nullptr;
  Returned = Given;
  Objects::retain(Kept);
  jump(Out.Return, Return.getBeginLoc());
  release(Kept, SourceLocation());
}

void Walker::branch(const Stmt &Whole, const Expr *Condition,
                    llvm::function_ref<void(bool)> Arm) {
  const unsigned Start = Last;
  unsigned End = Nowhere;
  for (const bool IsTrue : {true, false}) {
    const llvm::SaveAndRestore KeepGuard(Under);
    Line.Guards.push_back({&Whole, Condition, IsTrue, F->In, F->Side, Under});
    Under = &Line.Guards.back();
    Last = Start;
    Arm(IsTrue);
    End = join(End, Last);
  }
  Last = End;
}

void Walker::visitIf(const IfStmt &If) {
  const size_t LiveLocals = Locals.size();
  visit(If.getInit());
  visit(If.getConditionVariableDeclStmt());
  const Expr *Condition = If.getCond();
  const std::optional<bool> Taken =
      If.isConstexpr() ? constantCondition(Condition, U.Context) : std::nullopt;
  // The branch that this build discards may hold the copy or the wait.
  if (If.isConstexpr() && F->Side == Space::Host)
    append(Event::Kind::Hidden, {}, Condition);
  if (Taken || !Condition) {
    visit(Taken == true ? If.getThen() : If.getElse());
  } else {
    if (!If.isConstexpr())
      evaluate(Condition);
    branch(If, Condition, [&](bool IsTrue) {
      visitBody(IsTrue ? If.getThen() : If.getElse(),
                IsTrue ? If.getRParenLoc() : If.getElseLoc());
    });
  }
  leaveScope(LiveLocals, If.getEndLoc());
}

void Walker::visitSwitch(const SwitchStmt &Switch) {
  visit(Switch.getInit());
  visit(Switch.getConditionVariableDeclStmt());
  evaluate(Switch.getCond());
  Target Exit{Locals.size()};
  const Guard Whole{&Switch, Switch.getCond(), 0, F->In, F->Side, Under};
  const llvm::SaveAndRestore KeepGuard(Under);
  const llvm::SaveAndRestore KeepJumps(
      Out, Jumps{Out.Return, &Exit, Out.Continue, &Whole, Last});
  bool HasDefault = false;
  for (const SwitchCase *Each = Switch.getSwitchCaseList(); Each;
       Each = Each->getNextSwitchCase())
    HasDefault |= isa<DefaultStmt>(Each);
  if (!HasDefault)
    Exit.Arrivals = Last;
  visit(Switch.getBody());
  Last = join(Last, Exit.Arrivals);
}

/// `for (int i = half; ...)`
static bool startsAtVariable(const Stmt *Start, const ASTContext &Context) {
  const auto *Declared = dyn_cast_or_null<DeclStmt>(Start);
  const auto *Counter =
      Declared ? dyn_cast<VarDecl>(*Declared->decl_begin()) : nullptr;
  return Counter && Counter->hasInit() && Counter->getType()->isIntegerType() &&
         !constantCondition(Counter->getInit(), Context);
}

void Walker::visitLoop(const Stmt &Loop) {
  const auto *For = dyn_cast<ForStmt>(&Loop);
  const auto *While = dyn_cast<WhileStmt>(&Loop);
  const auto *Do = dyn_cast<DoStmt>(&Loop);
  const auto *Range = dyn_cast<CXXForRangeStmt>(&Loop);
  const Expr *Condition = For     ? For->getCond()
                          : While ? While->getCond()
                          : Do    ? Do->getCond()
                                  : nullptr;
  const std::optional<bool> Repeats =
      Range       ? std::nullopt
      : Condition ? constantCondition(Condition, U.Context)
                  : true;
  const size_t LiveLocals = Locals.size();
  visit(For ? For->getInit() : Range ? Range->getInit() : nullptr);
  const Value Elements = evaluate(Range ? Range->getRangeInit() : nullptr);

  Target Exit{Locals.size()}, Again{Locals.size()};
  const llvm::SaveAndRestore KeepJumps(
      Out, Jumps{Out.Return, &Exit, &Again, Out.Switch, Out.SwitchStart});
  llvm::SaveAndRestore KeepLoop(LoopStart);
  llvm::SaveAndRestore KeepGuard(Under);
  // `do { ... } while (0)` is no loop.
  const bool IsLoop = !Do || Repeats != false;
  if (IsLoop) {
    LoopStart = std::min<unsigned>(LoopStart, Line.Events.size());
    append(Event::Kind::None, {}, nullptr);
    Line.Guards.push_back({&Loop, nullptr, 0, F->In, F->Side, Under,
                           For && F->Side == Space::Host &&
                               startsAtVariable(For->getInit(), U.Context)});
    Under = &Line.Guards.back();
  }
  const unsigned Head = Last;
  const auto Test = [&] {
    visit(For     ? For->getConditionVariableDeclStmt()
          : While ? While->getConditionVariableDeclStmt()
                  : nullptr);
    evaluate(Condition);
    if (Repeats != true)
      Exit.Arrivals = join(Exit.Arrivals, Last);
  };
  if (For && F->Side == Space::Host)
    anyNode(For->getInc(), [&](const Stmt &S) {
      if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
        Varying.insert(Name->getDecl());
      return false;
    });
  if (!Do)
    Test();
  if (Range)
    declareElement(*Range, Elements);
  if (For)
    visitBody(For->getBody(), For->getRParenLoc());
  else if (While)
    visitBody(While->getBody(), While->getRParenLoc());
  else if (Do)
    visit(Do->getBody());
  else
    visitBody(Range->getBody(), Range->getRParenLoc());
  Last = join(Last, Again.Arrivals);
  if (Do)
    Test();
  evaluate(For ? For->getInc() : nullptr);
  if (IsLoop && Last != Nowhere)
    Line.Events[Last].Next.push_back(Head);
  Last = Exit.Arrivals;
  Under = KeepGuard.get();
  LoopStart = KeepLoop.get();
  leaveScope(LiveLocals, Loop.getEndLoc());
}

void Walker::declareElement(const CXXForRangeStmt &Loop, Value Elements) {
  const VarDecl &Variable = *Loop.getLoopVariable();
  const QualType Type = Variable.getType();
  Variables.erase(&Variable);
  Varying.insert(&Variable);
  if (Elements && Elements.Object->is(FlowRole::TrackedPair))
    Elements = Part{&Line.Things.halfOf(*Elements.Object, Space::Host)};
  if (!Elements || !Type.getNonReferenceType()->isArithmeticType())
    return escape(Elements, Loop.getRangeInit());
  Elements.Place = nullptr;
  Elements.IsElement = true;
  if (Type->isReferenceType())
    bind(Variable, Elements, Loop.getRangeInit());
  else
    append(Event::Kind::Reads, Elements, Loop.getRangeInit()).Side = F->Side;
}

/// What stands between two statements: a skipped `#if`, or a macro that this
/// build defines as nothing.
void Walker::visitGap(ArrayRef<RawToken> Gap, SourceRange Around) {
  Gap = Gap.drop_while([](const RawToken &T) {
    return T.is(tok::semi) || T.is(tok::l_brace) || T.is(tok::r_brace);
  });
  if (Gap.empty() || Last == Nowhere)
    return;
  const FlowRule *Rule = U.Name.ofText(Gap.front().Text).Flow;
  if (U.Branches.hides(Around))
    append(Event::Kind::Hidden, {}, nullptr).Loc = Around.getEnd();
  else if (Rule && Rule->Does == FlowRole::Wait)
    append(Event::Kind::Waits, {}, nullptr);
  else if (!Rule && !Gap.front().InDirective &&
           !U.Macro.facts(Gap.front().Text).IsAssertion)
    append(Event::Kind::MayWait, {}, nullptr).Loc = Around.getEnd();
}

/// `#define SYNC() ((void)0)`, which another build defines otherwise.
static bool isEmptyMacro(const Stmt &S) {
  return S.getBeginLoc().isMacroID() && !anyNode(&S, [](const Stmt &Each) {
           return !isa<ParenExpr, CastExpr, IntegerLiteral, CXXBoolLiteralExpr,
                       DoStmt, CompoundStmt>(Each);
         });
}

/// A body without braces may be such a macro too. \p Head ends before it.
void Walker::visitBody(const Stmt *Body, SourceLocation Head) {
  if (Body && F->Side == Space::Host && Head.isFileID() &&
      (isa<NullStmt>(Body) || isEmptyMacro(*Body)))
    if (const SourceRange Text(Head, Body->getEndLoc());
        !U.Tokens.covering(Text).empty())
      visitGap(U.Tokens.covering(Text).drop_front(), Text);
  visit(Body);
}

void Walker::visitBlock(const CompoundStmt &Block) {
  const size_t LiveLocals = Locals.size();
  ArrayRef<RawToken> Rest;
  if (F->Side == Space::Host && Block.getLBracLoc().isFileID())
    Rest = U.Tokens.covering(Block.getSourceRange());
  SourceLocation Previous = Block.getLBracLoc();
  for (const Stmt *Each : Block.body()) {
    if (const ArrayRef<RawToken> Own =
            Rest.empty() ? Rest : U.Tokens.covering(Each->getSourceRange());
        !Own.empty() && Own.begin() >= Rest.begin() &&
        Own.end() <= Rest.end()) {
      visitGap({Rest.begin(), Own.begin()}, {Previous, Each->getBeginLoc()});
      if (isEmptyMacro(*Each))
        visitGap(Own, Each->getSourceRange());
      Rest = {Own.end(), Rest.end()};
      Previous = Each->getEndLoc();
    }
    if ((Last != Nowhere || Out.Switch) && !visitLoopMacro(*Each))
      visit(Each);
  }
  visitGap(Rest, {Previous, Block.getRBracLoc()});
  leaveScope(LiveLocals, Block.getRBracLoc());
}

bool Walker::visitLoopMacro(const Stmt &Body) {
  if (Body.getBeginLoc().isFileID())
    return false;
  const auto Found = llvm::find_if(F->In->Nested, [&](const Routine *Each) {
    return Each->LoopMacro && Each->Roots.back() == &Body;
  });
  if (Found == F->In->Nested.end())
    return false;
  const MacroCall &Loop = *(*Found)->LoopMacro;
  const Placement Where = placeLoopMacro(U, Loop);
  const FlowRule *Rule = U.Name.ofText(Loop.Name).Flow;
  Frame Inner = frameFor(**Found, nullptr, F->This);
  if (F->Side == Space::Host && Where.Side != Space::Host) {
    if (Where.IsConditional || !Rule)
      append(Event::Kind::Hidden, {}, nullptr).Loc = Loop.Loc;
    if (Where.IsConditional)
      return true;
    Inner.Side = Space::Device;
    if (Rule) {
      Work &Started = enqueue(Loop.Loc, Rule, {});
      Started.Kernel = *Found;
      Inner.By = &Started;
    }
  }
  splice(Inner);
  return true;
}

void Walker::visit(const Stmt *S) {
  if (!S || Obstacle)
    return;
  if (const auto *E = dyn_cast<Expr>(S)) {
    // `fab.elixir();` dies at once.
    if (Tracked *Made = evaluate(E).Object; Made && Made->Keeps) {
      Objects::retain(Made);
      release(Made, E->getEndLoc());
    }
  } else if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    visitBlock(*Block);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *Each : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        declare(*Variable);
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    visitIf(*If);
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
    visitSwitch(*Switch);
  } else if (const auto *Case = dyn_cast<SwitchCase>(S); Case && Out.Switch) {
    Guard &Own = Line.Guards.emplace_back(*Out.Switch);
    Own.Arm = Line.Guards.size();
    Under = &Own;
    Last = join(Last, Out.SwitchStart);
    visit(Case->getSubStmt());
  } else if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S)) {
    visitLoop(*S);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    visitReturn(*Return);
  } else if (isa<BreakStmt, ContinueStmt>(S)) {
    jump(isa<BreakStmt>(S) ? Out.Break : Out.Continue, S->getBeginLoc());
  } else if (isa<GotoStmt, IndirectGotoStmt>(S)) {
    // A kernel's jumps change nothing for the host.
    if (F->Side == Space::Host)
      Obstacle = S;
  } else if (const auto *Try = dyn_cast<CXXTryStmt>(S)) {
    visit(Try->getTryBlock());
  } else {
    forEachEvaluatedChild(*S, U.Context,
                          [&](const Stmt &Child) { visit(&Child); });
  }
}

} // namespace clang::tidy::gpu::flow
