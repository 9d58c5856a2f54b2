// What names, operators and lambdas give, and the accesses that they make.
#include "checks/analysis/build/Conditions.h"
#include "checks/analysis/calls/Driving.h"
#include "checks/analysis/flow/Recorder.h"
#include "checks/analysis/kernels/Captures.h"
#include "checks/analysis/memory/Elsewhere.h"
#include "checks/libraries/ThreadRole.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu::flow {

bool isZero(const Expr *E, const ASTContext &Context) {
  E = bare(E);
  return E && !E->getType().isNull() && E->getType()->isArithmeticType() &&
         constantCondition(E, Context) == false;
}

std::optional<int64_t> constantIndex(const Expr *E, const ASTContext &Context) {
  Expr::EvalResult Result;
  if (E->isInstantiationDependent() || !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

bool Walker::varies(const Stmt *S) const {
  return !Varying.empty() && anyNode(S, [&](const Stmt &Each) {
    const auto *Name = dyn_cast<DeclRefExpr>(&Each);
    return Name && Varying.contains(Name->getDecl());
  });
}

Part Walker::slice(Part Whole, const Expr &By) const {
  Whole.Slice = &By;
  Whole.Varies |= varies(&By);
  return Whole;
}

/// After `p += n`, the loop's next pass is about other elements.
Part Walker::advance(Slot &Pointer, const Expr &By) {
  Part &Held = Pointer.Held;
  Held.Slice = &By;
  Held.Varies = true;
  if (Held && F->Side == Space::Host)
    for (const unsigned Index : llvm::reverse(Held.Object->Events)) {
      if (Index < LoopStart)
        break;
      for (Part *Each : {&Line.Events[Index].On, &Line.Events[Index].Source})
        Each->Varies |= Each->Object == Held.Object;
    }
  return Held;
}

/// Empty if the element is only referred to here.
static std::optional<Event::Kind> kindOfAccess(Unit &U, const Use &Used) {
  if (llvm::any_of(Used.Steps, [&](const FieldDecl *Step) {
        return Step && isReferent(U, Step->getType());
      }))
    return std::nullopt;
  switch (Used.How) {
  case Use::Kind::Discarded:
    return Event::Kind::None;
  case Use::Kind::Assigned:
    return Event::Kind::Stores;
  case Use::Kind::Modified:
    return Event::Kind::Updates;
  case Use::Kind::Read:
    return Used.ByAddress ? std::nullopt : std::optional(Event::Kind::Reads);
  case Use::Kind::Passed:
    if (const NameFacts &Facts = U.Name.of(Used.Callee->named());
        Used.ArgumentIndex == 0 &&
        (Facts.IsCombiner ||
         (Facts.Thread == ThreadRole::Atomic && !Used.ByAddress)))
      return Event::Kind::Updates;
    if (const FunctionDecl *Callee = Used.Callee->Callee)
      if (const ParmVarDecl *Taken = parameterFor(*Callee, Used.ArgumentIndex);
          Taken && mayBindField(*Callee, Taken->getType()))
        return std::nullopt;
    [[fallthrough]];
  case Use::Kind::Called:
    if (!Used.ByAddress && Used.IsConst)
      return Event::Kind::Reads;
    [[fallthrough]];
  case Use::Kind::Aliased:
    return std::nullopt;
  }
  llvm_unreachable("unknown use");
}

/// The `v` of `for (int v = 1; ...)`, or null.
static const VarDecl *counterOf(const Guard &Loop) {
  const auto *For = dyn_cast<ForStmt>(Loop.Branch);
  const auto *Start =
      For ? dyn_cast_or_null<DeclStmt>(For->getInit()) : nullptr;
  const auto *Counter = Start && Start->isSingleDecl()
                            ? dyn_cast<VarDecl>(Start->getSingleDecl())
                            : nullptr;
  return Counter && Counter->hasInit() ? Counter : nullptr;
}

/// `for (int v = 1; v < 5; ++v)`
static IndexRange rangeOfCounter(const ForStmt &Loop, const VarDecl &Counter) {
  const ASTContext &Context = Counter.getASTContext();
  IndexRange Range;
  const auto *Step = dyn_cast_or_null<UnaryOperator>(Loop.getInc());
  if (!Step || !Step->isIncrementOp() ||
      variableOf(Step->getSubExpr()) != &Counter)
    return Range;
  Range.Low = constantIndex(Counter.getInit(), Context).value_or(Range.Low);
  const auto *Test = dyn_cast_or_null<BinaryOperator>(Loop.getCond());
  if (Test && variableOf(Test->getLHS()) == &Counter &&
      (Test->getOpcode() == BO_LT || Test->getOpcode() == BO_LE))
    if (const auto End = constantIndex(Test->getRHS(), Context);
        End > Range.Low)
      Range.High = *End - (Test->getOpcode() == BO_LT);
  return Range;
}

IndexRange rangeOfIndex(const Expr *Index, const Guard *Under,
                        const ASTContext &Context) {
  if (const std::optional<int64_t> Constant = constantIndex(Index, Context))
    return {*Constant, *Constant};
  for (const VarDecl *Named = variableOf(Index); Named && Under;
       Under = Under->Outer)
    if (counterOf(*Under) == Named)
      return rangeOfCounter(cast<ForStmt>(*Under->Branch), *Named);
  return {};
}

/// The first parameter of a kernel that is a lambda, also if it is an `id<1>`.
static bool isOwnIndex(const Frame &Run, const Expr *Index) {
  if (!Run.By || Run.By->Kernel != Run.In || !Run.In->Lambda)
    return false;
  const auto *Given = dyn_cast_or_null<ParmVarDecl>(
      variableOf(Index->IgnoreUnlessSpelledInSource()));
  return Given && Given->getDeclContext() == Run.In->Function &&
         Given->getFunctionScopeIndex() == 0;
}

/// What an atomic view gives for an element.
static bool isProxy(const Expr &Element) {
  return Element.isPRValue() && recordOf(Element.getType());
}

/// With an index that is no constant, it may be any of them.
Part Walker::queueAmong(Tracked &Array, const Expr &Index) {
  const std::optional<int64_t> Position = constantIndex(&Index, U.Context);
  Tracked *Unknown = nullptr;
  Tracked *&Queue = Position ? Array.Numbered[*Position] : Unknown;
  if (!Queue) {
    Queue = &Line.Things.add();
    Queue->Holder = &Array;
    Queue->IsCreated = true;
    Queue->IsMany = !Position;
    Queue->IsApart = Array.IsApart;
  }
  return {Queue};
}

Value Walker::access(Part Of, const Expr &E, ArrayRef<const Expr *> Indices) {
  if (!Of)
    return {};
  if (Of.Object->HoldsQueues && Indices.size() == 1 && !Of.Slice)
    return queueAmong(*Of.Object, *Indices.front());
  const bool IsFirst = llvm::all_of(
      Indices, [&](const Expr *Index) { return isZero(Index, U.Context); });
  if (const QualType Type = E.getType(); isReferent(U, Type)) {
    Value Inner = named(Line.Things.memberOf(*Of.Object, nullptr, Type), E);
    if (Inner)
      Inner.Object->IsMany = true;
    return {slice(Inner, E), Inner.Place};
  }
  const Use Used = U.useOf({&E, F->In});
  const std::optional<Event::Kind> Does = kindOfAccess(U, Used);
  if (!Does) {
    Value Element(IsFirst && Used.ByAddress ? Of : slice(Of, E));
    Element.IsElement = Element.IsBorrowed = true;
    return Element;
  }
  // A volatile flag is how the host polls a running kernel.
  if (E.getType().isVolatileQualified() && F->Side == Space::Host)
    append(Event::Kind::MayWait, {}, &E);
  if (Does == Event::Kind::None)
    return {};
  const VarDecl *Counter = Under ? counterOf(*Under) : nullptr;
  const bool Sweeps = !Of.Varies && Indices.size() == 1 && Counter &&
                      Counter == variableOf(Indices[0]) &&
                      isZero(Counter->getInit(), U.Context);
  Of.Varies |= llvm::any_of(Indices, [&](const Expr *I) { return varies(I); });
  Event &Access = append(*Does, Of, &E);
  Access.Sweeps = Sweeps;
  Access.IsPerThread = Indices.size() == 1 && Used.How != Use::Kind::Passed &&
                       !isProxy(E) && (!Under || Under->Side == Space::Host) &&
                       isOwnIndex(*F, Indices[0]);
  Access.Side = F->Side;
  Access.Fields = Used.Steps;
  if (const auto *Member = dyn_cast<MemberExpr>(&E))
    Access.Fields.insert(Access.Fields.begin(),
                         dyn_cast<FieldDecl>(Member->getMemberDecl()));
  Access.SkipsSome = F->SkipsSome || (Under && Under->StartsLate);
  if (Does == Event::Kind::Stores && Used.Steps.empty())
    Access.Filler = Used.Value;
  Access.StoresZero =
      Does == Event::Kind::Stores && isZero(Used.Value, U.Context);
  for (const Expr *Index : Indices) {
    const bool IsName = isa<DeclRefExpr, PseudoObjectExpr>(bare(Index));
    Access.Indices.push_back(rangeOfIndex(Index, Under, U.Context));
    Access.IsShifted |= !IsName && !Access.Indices.back().isConstant();
  }
  return {};
}

Slot *Walker::slotOf(const VarDecl &Variable, const Expr *Name) {
  if (Slot *Known = Variables.lookup(&Variable))
    return Known;
  // What a thread has for itself is of no interest.
  if (F->Side == Space::Device && Variable.hasLocalStorage())
    if (const Routine *Declarer = U.Code.declarerOf(&Variable);
        Declarer && A.Where.runsOnDevice(*Declarer))
      return nullptr;
  const bool IsManagedNumber =
      Name && Variable.isFileVarDecl() &&
      Variable.getType()->isArithmeticType() &&
      !Variable.getType().isConstQualified() &&
      A.Origin.storageOf({Name, F->In}, Space::Host).Memory == Space::Both;
  const Part Unknown = Line.Things.make(
      IsManagedNumber ? U.Context.getPointerType(Variable.getType())
                      : Variable.getType(),
      true);
  if (!Unknown)
    return nullptr;
  Slot &Added = Line.Things.addSlot(&Variable, Variable.getType(), nullptr);
  fill(Added, Unknown, nullptr);
  // Others may own it too.
  Unknown.Object->Owners = 2;
  Added.IsElement = IsManagedNumber;
  if (IsManagedNumber)
    Unknown.Object->Memory = Space::Both;
  if (const auto *Given = dyn_cast<ParmVarDecl>(&Variable);
      Given && llvm::is_contained(Line.Root.Function->parameters(), Given))
    Line.Ports.emplace_back(Given->getFunctionScopeIndex(), Unknown.Object);
  return Variables[&Variable] = &Added;
}

/// By `p = ...` or `allocate(&p, n)`.
static bool isOverwritten(Unit &U, Site Name) {
  const Use Used = U.useOf(Name);
  const CallRule *Rule =
      Used.Callee ? U.Name.of(Used.Callee->named()).Rule : nullptr;
  return Used.Steps.empty() && (Used.How == Use::Kind::Assigned ||
                                (Rule && Rule->Out == Used.ArgumentIndex));
}

Value Walker::named(Slot &Named, const Expr &E) {
  if (Named.IsElement)
    return access(Named.Held, E, {});
  Named.NamedBefore = std::exchange(Named.LastNamed, Line.Events.size());
  if (Named.HeldUnder && !isUnder(Under, Named.HeldUnder) &&
      !isOverwritten(U, {&E, F->In}))
    loseFormer(Named);
  if (Tracked *Object = Named.Held.Object) {
    ++Object->Uses;
    if (!Object->FirstUse.Node)
      Object->FirstUse = {&E, F->In};
  }
  return {Named.Held, &Named};
}

Value Walker::evaluateMember(const Expr &E, const MemberAccess &Access) {
  const Value Base = Access.Base ? evaluate(Access.Base) : Value(F->This);
  const FieldDecl *Field = Access.field();
  if (!Base || !Field) {
    if (Access.Members.empty())
      escape(Base, &E);
    return {};
  }
  if (const FlowRule *Rule = U.Name.of(Field).Flow;
      Rule && Rule->Does == FlowRole::Half) {
    Base.Object->Class = U.Name.of(Field->getParent()).Flow;
    Base.Object->Library = U.Name.of(Field).Library;
    Tracked &Half = Line.Things.halfOf(*Base.Object, Rule->Side);
    Half.View = U.Name.handleOf(Field->getType());
    return Part{&Half, Base.Slice, Base.Varies};
  }
  if (!isReferent(U, Field->getType())) {
    if (Base.IsElement)
      return Base;
    if (Access.IsArrow && Base.Object->HasElements)
      return access(Base, E, {});
    if (Field->getType()->isArithmeticType())
      return {};
  }
  Value Member =
      named(Line.Things.memberOf(*Base.Object, Field, Field->getType()), E);
  if (Member && (Base.Slice || Base.Object->IsMany)) {
    Member.Object->IsMany = true;
    Member.Slice = Base.Slice;
    Member.Varies = Base.Varies;
  }
  return Member;
}

Value Walker::evaluateUnary(const UnaryOperator &Unary) {
  const Expr *Operand = Unary.getSubExpr();
  const VarDecl *Variable = variableOf(Operand);
  // A number whose address is taken is memory like any other.
  if (Unary.getOpcode() == UO_AddrOf && Variable && F->Side == Space::Host &&
      Variable->getType()->isArithmeticType() &&
      !Variables.contains(Variable)) {
    Slot &Number = Line.Things.addSlot(Variable, QualType(), Under);
    fill(Number, make(Unary.getType(), !Variable->hasLocalStorage()), Operand);
    Number.IsElement = true;
    Variables[Variable] = &Number;
  }
  Value Given = evaluate(Operand);
  const QualType Type = Operand->getType();
  switch (Unary.getOpcode()) {
  case UO_Deref:
    if (Given.IsAddress)
      return {Given.Place->Held, Given.Place};
    return Given && (Given.Object->HasElements &&
                     !U.Name.handleOf(Unary.getType()))
               ? access(Given, Unary, {})
               : Value(Part(Given));
  case UO_AddrOf:
    Given.IsAddress =
        Given.Place && (Type->isPointerType() ||
                        (Given && Given.Object->is(FlowRole::Counted)));
    Given.IsBorrowed = true;
    Given.IsElement = false;
    if (!Given.IsAddress)
      Given.Place = nullptr;
    return Given;
  default:
    if (!Unary.isIncrementDecrementOp())
      return {};
    if (Variable && F->Side == Space::Host)
      Varying.insert(Variable);
    return Given.Place ? advance(*Given.Place, Unary) : Part();
  }
}

Value Walker::evaluateBinary(const BinaryOperator &Binary) {
  if (Binary.isLogicalOp()) {
    evaluate(Binary.getLHS());
    branch(Binary, Binary.getLHS(), [&](bool IsTrue) {
      if (IsTrue == (Binary.getOpcode() == BO_LAnd))
        evaluate(Binary.getRHS());
    });
    return {};
  }
  if (Binary.isAssignmentOp()) {
    const Value Given = evaluate(Binary.getRHS());
    const Value Target = evaluate(Binary.getLHS());
    if (const VarDecl *Variable = variableOf(Binary.getLHS());
        Variable && F->Side == Space::Host && LoopStart != Nowhere &&
        Variable->getType()->isIntegerType())
      Varying.insert(Variable);
    if (Binary.getOpcode() == BO_Assign && (Target || Target.Place || Given))
      assign(Target, Given, Binary);
    else if (Target.Place)
      advance(*Target.Place, Binary);
    return {};
  }
  const Value Left = evaluate(Binary.getLHS());
  const Value Right = evaluate(Binary.getRHS());
  if (Binary.isCommaOp())
    return Right;
  if (Binary.isAdditiveOp() && bool(Left) != bool(Right))
    return slice(Left ? Left : Right, Binary);
  if (!Binary.isComparisonOp() && !Binary.isAdditiveOp())
    for (const Value &Each : {Left, Right})
      escape(Each, &Binary);
  return {};
}

Value Walker::evaluateChoice(const ConditionalOperator &Choice) {
  evaluate(Choice.getCond());
  // `use_gpu ? device : host`. A helper's caller may ask for the other side.
  const OnGpu Taken = valueOnGpu(U, Choice.getCond());
  const bool IsKnown = Taken == OnGpu::True || Taken == OnGpu::False;
  if (IsKnown && !F->Caller && !Choice.getType()->isVoidType())
    return Part(evaluate(Taken == OnGpu::True ? Choice.getTrueExpr()
                                              : Choice.getFalseExpr()));
  Value Arms[2];
  branch(Choice, Choice.getCond(), [&](bool IsTrue) {
    Arms[IsTrue] =
        evaluate(IsTrue ? Choice.getTrueExpr() : Choice.getFalseExpr());
  });
  if (Arms[0].Object == Arms[1].Object)
    return Arms[0].Slice == Arms[1].Slice ? Part(Arms[0])
                                          : slice(Arms[0], Choice);
  for (const bool IsTrue : {true, false})
    if (!IsKnown || IsTrue != (Taken == OnGpu::True)) {
      escape(Arms[IsTrue], &Choice);
      if (!Arms[IsTrue].IsElement)
        Objects::lose(Arms[IsTrue].Object);
    }
  return IsKnown ? Part(Arms[Taken == OnGpu::True]) : Part();
}

Value Walker::evaluateLambda(const LambdaExpr &Lambda) {
  const auto Bodies = U.Code.routinesOfClosure(Lambda.getLambdaClass());
  if (Bodies.empty())
    return {};
  for (const LambdaCapture &Each : Lambda.explicit_captures())
    if (Lambda.isInitCapture(&Each))
      declare(*cast<VarDecl>(Each.getCapturedVar()));

  Tracked &Closure = Line.Things.add();
  Closure.Closure = Bodies.back();
  const auto Hold = [&](const ValueDecl *Name, Part Held, bool Owns) {
    Slot &Copy = Line.Things.addSlot(Name, QualType(), Under);
    Copy.Held = Held;
    Copy.CanOwn = Owns;
    Closure.Members[Name] = &Copy;
    return &Copy;
  };
  const auto MayAssign = [&](const VarDecl *Variable) {
    return llvm::any_of(U.Code.usesOf(Variable), [&](Site At) {
      return At.In->isWithin(*Closure.Closure) && U.useOf(At).mayWrite();
    });
  };
  if (F->Side == Space::Host)
    for (const Capture &Each : capturesOf(U, *Closure.Closure))
      if (const Slot *Original = slotOf(*Each.Variable))
        Hold(Each.Variable, Original->Held,
             Original->owned() && !Each.ByReference)
            ->MayBeAssigned = Each.ByReference && Original->Held &&
                              !copiesElements(U, Each.Variable->getType()) &&
                              isReferent(U, Each.Variable->getType()) &&
                              MayAssign(Each.Variable);
  // `[view] {}` is there to keep it alive.
  for (const LambdaCapture &Each : Lambda.explicit_captures())
    if (const auto *Kept = dyn_cast_or_null<VarDecl>(
            Each.capturesVariable() ? Each.getCapturedVar() : nullptr);
        Kept && F->Side == Space::Host && !Closure.Members.contains(Kept))
      if (const Slot *Original = slotOf(*Kept))
        Hold(Kept, Original->Held,
             Original->owned() && Each.getCaptureKind() == LCK_ByCopy);
  if (F->This)
    Hold(nullptr, F->This, false);
  return Part{&Closure};
}

Value Walker::evaluateAggregate(const InitListExpr &List) {
  if (List.isSemanticForm() && List.isTransparent())
    return evaluate(List.getInit(0));
  if (List.getType()->isArrayType() && holdsEvents(U, List.getType())) {
    const Part Events = makeEventList(*this, List.getType());
    for (const Expr *Each : List.inits())
      Events.Object->Listed.push_back(evaluate(Each).Object);
    return Events;
  }
  const CXXRecordDecl *Class = List.getType()->getAsCXXRecordDecl();
  if (!Class || Class->getNumBases() > 0 || Class->isUnion()) {
    for (const Expr *Each : List.inits())
      escape(evaluate(Each), Each);
    return {};
  }
  const Part Made = make(List.getType(), false);
  if (Made)
    Made.Object->BuiltAs = Class;
  for (const auto [Field, Initializer] :
       llvm::zip(Class->fields(), List.inits()))
    if (const Value Given = evaluate(Initializer)) {
      Slot &Member = Line.Things.addSlot(Field, Field->getType(), Under);
      fill(Member, Given, Initializer);
      Made.Object->Members[Field] = &Member;
    }
  return Made;
}

/// No scope ends its life, and a 'delete' hands it to code that is not
/// followed.
Value Walker::evaluateNew(const CXXNewExpr &New) {
  Part Made = evaluate(New.getConstructExpr());
  if (New.getOperatorNew() &&
      !New.getOperatorNew()->isReplaceableGlobalAllocationFunction())
    append(Event::Kind::MayWait, {}, &New);
  if (!Made || !Made.Object->BuiltAs || Made.Object->Owners > 0) {
    escape(Made, &New);
    return {};
  }
  Objects::retain(Made.Object);
  return Made;
}

Value Walker::evaluateWithTemporaries(const ExprWithCleanups &Full) {
  const llvm::SaveAndRestore KeepOuter(TemporaryMayWait, false);
  const Value Result = evaluate(Full.getSubExpr());
  if (TemporaryMayWait)
    append(Event::Kind::MayWait, {}, &Full);
  return Result;
}

Value Walker::initialValue(QualType Type, const Expr *Initializer) {
  if (auto *List =
          dyn_cast_or_null<ParenListExpr>(const_cast<Expr *>(Initializer)))
    return recordConstruction(*this, Type, *List,
                              {List->getExprs(), List->getNumExprs()}, nullptr);
  return evaluate(Initializer);
}

Value Walker::evaluate(const Expr *E) {
  if (!E || Obstacle)
    return {};
  HelperSteps += HelperDepth > 0;
  E = E->IgnoreParens();
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    const Value Given = evaluate(Cast->getSubExpr());
    if (Cast->getCastKind() == CK_PointerToIntegral)
      escape(Given, E);
    const QualType Type = Cast->getType();
    return Cast->isPRValue() && (Type->isArithmeticType() || Type->isVoidType())
               ? Value()
               : Given;
  }
  if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    Slot *Named = Variable ? slotOf(*Variable, E) : nullptr;
    return Named ? named(*Named, *E) : Value();
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return evaluateBinary(*Binary);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return evaluateUnary(*Unary);
  if (isa<IntegerLiteral, FloatingLiteral, StringLiteral, CXXDefaultArgExpr,
          ConstantExpr>(E))
    return {};
  if (const auto *Full = dyn_cast<ExprWithCleanups>(E))
    return evaluateWithTemporaries(*Full);
  TemporaryMayWait |= isa<CXXBindTemporaryExpr>(E) && F->Side == Space::Host &&
                      destructionMayDrive(U, E->getType());
  if (isa<FullExpr, MaterializeTemporaryExpr, CXXBindTemporaryExpr>(E) ||
      (isa<CXXStdInitializerListExpr>(E) && holdsEvents(U, E->getType())))
    return evaluate(cast<Expr>(*E->child_begin()));
  if (isIdentityCall(*E))
    return evaluate(cast<CallExpr>(E)->getArg(0));
  if (const Call *C = U.Code.callAt({E, F->In}))
    return recordCall(*this, *C);
  if (const auto Access = asMemberAccess(*E, F->In->Class))
    return evaluateMember(*E, *Access);
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E)) {
    const Expr *Pointer = dereferencedPointer(*E);
    const Expr *Index = Pointer == Subscript->getLHS() ? Subscript->getRHS()
                                                       : Subscript->getLHS();
    const Value Base = evaluate(Pointer);
    evaluate(Index);
    return access(Base, *E, Index);
  }
  if (isa<CXXThisExpr>(E))
    return F->This;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
    return evaluateChoice(*Choice);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(E))
    return evaluateLambda(*Lambda);
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return evaluateAggregate(*List);
  if (const auto *Open = dyn_cast<CXXUnresolvedConstructExpr>(E))
    return recordConstruction(*this, Open->getTypeAsWritten(), *E,
                              {Open->arg_begin(), Open->getNumArgs()}, nullptr);
  if (const auto *New = dyn_cast<CXXNewExpr>(E);
      New && F->Side == Space::Host && !New->isArray() &&
      New->getNumPlacementArgs() == 0 && New->getConstructExpr() &&
      !U.Name.ofType(New->getAllocatedType()).Library)
    return evaluateNew(*New);
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E)) {
    const Routine *Own = U.Code.initializerOf(*Default->getField());
    if (!Own || !isa_and_nonnull<CXXConstructorDecl>(F->In->Function))
      return {};
    const llvm::SaveAndRestore<const Frame *> KeepFrame(
        F, &Line.Frames.emplace_back(frameFor(*Own, E, F->This)));
    return evaluate(cast<Expr>(Own->Roots.back()));
  }
  forEachEvaluatedChild(*E, U.Context, [&](const Stmt &Child) {
    if (const auto *Operand = dyn_cast<Expr>(&Child))
      escape(evaluate(Operand), Operand);
    else
      visit(&Child);
  });
  if (isa<CXXThrowExpr>(E))
    Last = Nowhere;
  else if (isa<CXXDeleteExpr>(E) && F->Side == Space::Host)
    append(Event::Kind::MayWait, {}, E);
  return {};
}

} // namespace clang::tidy::gpu::flow
