// What calls do: elements of handles, helpers, and the rest.
#include "checks/analysis/calls/Driving.h"
#include "checks/analysis/calls/Summary.h"
#include "checks/analysis/flow/Recorder.h"
#include "checks/libraries/ShapeRole.h"

namespace clang::tidy::gpu::flow {

QualType objectTypeOf(const Call &C) {
  const QualType Type = knownTypeOf(C.Object);
  return !Type.isNull() && Type->isPointerType() ? Type->getPointeeType()
                                                 : Type;
}

bool isPointerTyped(const Expr *E) {
  const QualType Type = E->getType();
  return !Type.isNull() && Type->isPointerType();
}

/// `std::cout << pointer` and `printf("%p", pointer)`
static bool printsAddress(const Invocation &I, QualType Given) {
  const FunctionDecl *Callee = I.C.named();
  return Given->isPointerType() && !Given->getPointeeType()->isCharType() &&
         (I.Facts.OnlyPrints ||
          (Callee && Callee->getOverloadedOperator() == OO_LessLess &&
           Given->isVoidPointerType()));
}

/// New memory holds zeros already, on both sides.
static bool mayBeZero(Unit &U, const Expr *Filler) {
  const VarDecl *Named = variableOf(Filler);
  return !Filler->getType()->isArithmeticType() || isZero(Filler, U.Context) ||
         (Named && isZero(Named->getInit(), U.Context));
}

/// Elements that are handed over by address or by reference.
static void passElements(Walker &W, const Invocation &I, unsigned Index) {
  const Value &Given = I.Arguments[Index];
  const QualType Type = I.C.Arguments[Index]->getType();
  const bool IsConst = (Type->isPointerType() ? Type->getPointeeType() : Type)
                           .isConstQualified();
  const CallRule *Rule = I.Facts.Rule;
  if (Rule && llvm::is_contained(Rule->Accesses, Index)) {
    const Expr *Filler = Rule->Fills ? I.C.Arguments.back() : nullptr;
    const bool Fills = Filler && !mayBeZero(W.U, Filler);
    Event &Access =
        W.append(IsConst || Rule->From == Index ? Event::Kind::Reads
                 : Rule->To == Index || Fills   ? Event::Kind::Stores
                                                : Event::Kind::MayStore,
                 Given, I.C);
    Access.Side = W.F->Side;
    Access.Filler = Filler;
    return;
  }
  if (printsAddress(I, Type))
    return;
  // The end of a range whose start is accessed.
  if (Rule && Index > 0 && I.Arguments[Index - 1].Object == Given.Object)
    return;
  const Routine *Body = I.Facts.Library ? nullptr : resolve(W.U, I.C).Body;
  const Effects Does =
      Body ? summaryOf(W.U, *Body, Index,
                       Given.IsElement ? Follow::Object : Follow::Pointers)
           : Effects();
  if (Body ? Does.mayWrite() : !IsConst || isa<CXXConstructExpr>(I.C.Node))
    W.escape(Given, I.C.Node);
  else if (!Body || Does.Reads)
    W.append(Event::Kind::Reads, Given, I.C);
}

/// Marks where a function of another file gets or gives back its arguments.
static void recordHandover(Walker &W, const Invocation &I, Event::Kind Does) {
  const auto Add = [&](const Value &Given, unsigned Port, bool IsConst) {
    if (!Given || Given.Slice || Given.IsElement || Given.IsAddress ||
        (holdingsOf(W.U, Given.Object->Type) == Holdings::None) ||
        (IsConst && Does == Event::Kind::GetsBack &&
         Given.Object->is(FlowRole::TrackedPair)))
      return;
    W.append(Does, Given, I.C).Port = Port;
  };
  const auto *Method = dyn_cast<CXXMethodDecl>(I.C.Callee);
  Add(I.Object, Elsewhere::OwnObject, Method && Method->isConst());
  for (const auto [Index, Given] : llvm::enumerate(I.Arguments))
    Add(Given, Index, I.C.Arguments[Index]->getType().isConstQualified());
}

Value recordOpaque(Walker &W, const Invocation &I) {
  const Call &C = I.C;
  const bool IsLinked = W.A.Options.AcrossFiles && W.F->Side == Space::Host &&
                        isLinkedCall(W.U, C);
  if (IsLinked)
    recordHandover(W, I, Event::Kind::Lends);
  W.escape(I.Object, C.Node);
  // `view.assign_data(nullptr)`
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.Callee);
      I.Object && I.Object.Place && I.Object.Object->is(FlowRole::Counted) &&
      Method && !Method->isConst())
    Objects::lose(I.Object.Object);
  for (const auto [Index, Given] : llvm::enumerate(I.Arguments)) {
    const Expr *Argument = C.Arguments[Index];
    if (Given && !Given.IsAddress && Given.Object->Members.empty() &&
        (Given.IsElement ||
         (isPointerTyped(Argument) && !Argument->isLValue() &&
          Given.Object->HasElements))) {
      passElements(W, I, Index);
      continue;
    }
    W.escape(Given, C.Node);
    // A view or pointer that is handed over as non-const may come back as
    // another.
    if (Given && Given.Place && Argument->isGLValue() &&
        (isPointerTyped(Argument) || Given.Object->View ||
         (Given.Object->is(FlowRole::Owner) && I.Facts.isStandard())) &&
        !Given.Object->Halves[0] && W.U.useOf({Argument, C.In}).mayWrite()) {
      if (IsLinked && Given.Object->Members.empty())
        Given.Object->MayBeRebound = true;
      else
        Objects::lose(Given.Object);
    }
  }
  if (W.F->Side == Space::Host) {
    const bool IsUsers =
        !I.Facts.Library &&
        !(C.named() && W.U.Sources.isInSystemHeader(C.named()->getLocation()));
    const bool CallsBack =
        I.Facts.isStandard() && !I.Facts.Launches && !I.Facts.Rule;
    if (mayDriveDevice(W.U, C))
      W.append(IsUsers || CallsBack ? Event::Kind::Unseen
                                    : Event::Kind::MayWait,
               {}, C);
  }
  if (IsLinked)
    recordHandover(W, I, Event::Kind::GetsBack);
  if (const FlowRule *Rule = ruleOfLibrarysWork(W.U, C);
      Rule && W.F->Side == Space::Host)
    recordLibrarysWork(W, I, *Rule);
  if (C.Callee && C.Callee->isNoReturn())
    W.Last = Writer::Nowhere;
  return W.F->Side == Space::Host && !C.Node->isTypeDependent()
             ? W.make(C.Node->getType(), true)
             : Part();
}

static bool copiesOrUsesPool(Unit &U, const Call *C) {
  const NameFacts &Facts = U.Name.of(C->named());
  return Facts.Flow && !Facts.Launches &&
         llvm::is_contained({FlowRole::Enqueue, FlowRole::Pooled},
                            Facts.Flow->Does);
}

bool isHelperOf(Unit &U, const FunctionDecl *Callee, const Routine &Caller) {
  const NameFacts &Facts = U.Name.of(Callee);
  if (!Facts.Library)
    return true;
  if (Facts.Flow || Facts.Rule || Facts.Launches ||
      Facts.Library != U.Name.of(Caller.outermost().Function).Library)
    return false;
  const Routine *Body = U.Code.routineOf(Callee);
  return Body && llvm::any_of(Body->Calls, [&](const Call *C) {
           return copiesOrUsesPool(U, C);
         });
}

std::optional<Value> recordHelper(Walker &W, const Invocation &I) {
  const Call &C = I.C;
  Tracked *Object = I.Object.Object;
  const bool IsClosure = Object && Object->Closure;
  const Routine *Body =
      IsClosure && !C.Callee && C.In->IsTemplate
          ? Object->Closure
          : resolve(W.U, C, Object ? Object->exactClass() : nullptr).Body;
  const bool GetsAny = Object || llvm::any_of(I.Arguments, [](const Value &V) {
                         return V || V.Place;
                       });
  if (!isHelperOf(W.U, C.named(), W.Line.Root) || !Body ||
      (Body->Lambda && !IsClosure) ||
      (!GetsAny && W.F->Side == Space::Device) ||
      Body->Function->getNumParams() != C.Arguments.size() ||
      llvm::any_of(Body->Function->parameters(),
                   [](const ParmVarDecl *P) { return P->isParameterPack(); }) ||
      !W.canSplice(Body, Body->isWithin(W.Line.Root)))
    return std::nullopt;
  const Slot *Captured = IsClosure ? Object->Members.lookup(nullptr) : nullptr;
  const Part This = Captured    ? Captured->Held
                    : IsClosure ? Part()
                                : Part(I.Object);
  const Value Result = W.splice(W.frameFor(*Body, C.Node, This), &I);
  // `double &operator[](int i) { return host(i); }`
  return Result.IsElement && C.Node->isGLValue() ? W.access(Result, *C.Node, {})
                                                 : Result;
}

static std::string methodNameOf(const Call &C) {
  if (C.named())
    return shortName(*C.named());
  const auto *Plain = dyn_cast<CallExpr>(C.Node);
  const auto *Member =
      Plain ? dyn_cast<CXXDependentScopeMemberExpr>(Plain->getCallee())
            : nullptr;
  return Member ? Member->getMember().getAsString() : "operator()";
}

static std::optional<Value> recordMethodOfHandle(Walker &W, const Invocation &I,
                                                 const Handle &View) {
  const Call &C = I.C;
  const std::string Name = methodNameOf(C);
  if (llvm::is_contained(View.Queries, Name) ||
      I.Facts.Shape == ShapeRole::Size)
    return Value();
  if (View.Transfers)
    return std::nullopt;
  const bool IsAccessor = llvm::is_contained(View.Accessors, Name);
  if (Name == "operator()" || Name == "operator[]" ||
      (IsAccessor && (!C.Arguments.empty() || C.Node->isLValue()) &&
       !isPointerTyped(C.Node)) ||
      (Name == "operator*" && I.Object.Object->HasElements))
    return W.access(I.Object, *C.Node, C.Arguments);
  if (!IsAccessor && !isElementAccess(C, View))
    return std::nullopt;
  Part Pointer =
      C.Arguments.empty() ? Part(I.Object) : W.slice(I.Object, *C.Node);
  Pointer.IsBorrowed = true;
  return Pointer;
}

static Value recordMirror(Walker &W, const Invocation &I) {
  const auto *Given = llvm::find_if(
      I.Arguments, [](const Value &Each) { return Each && Each.Object->View; });
  if (Given == I.Arguments.end())
    return recordOpaque(W, I);
  Tracked &Mirror = W.Line.Things.add();
  Mirror.View = Given->Object->View;
  Mirror.Class = Given->Object->Class;
  Mirror.HasElements = true;
  Mirror.Allocation = I.C.Node->getBeginLoc();
  // It may be the view itself, which then lives as long.
  Given->Object->IsReleasedInOrder = Mirror.IsReleasedInOrder = true;
  W.append(Event::Kind::MayWait, {}, I.C);
  W.append(Event::Kind::MakesMirror, {&Mirror}, I.C);
  W.Line.Mirrors.push_back(
      {*Given, &Mirror, &I.C, I.C.Arguments[Given - I.Arguments.begin()]});
  if (I.Facts.Rule->Mirrors == CallRule::Mirror::Copied)
    W.append(Event::Kind::Copies, {&Mirror}, I.C, *Given);
  return Part{&Mirror};
}

static std::optional<Value> recordMemoryCall(Walker &W, const Invocation &I) {
  const CallRule *Rule = I.Facts.Rule;
  const Value First = I.C.Object ? I.Object : I.argument(0);
  if (I.Facts.Shape == ShapeRole::Slice && First && !First.Object->Halves[0])
    return W.slice(First, *I.C.Node);
  if (!Rule)
    return std::nullopt;
  if (Rule->Mirrors != CallRule::Mirror::None)
    return recordMirror(W, I);
  if (I.Facts.Shape == ShapeRole::Allocate && W.F->Side == Space::Host)
    return recordAllocation(W, I);
  if (Rule->Memory == CallRule::Result::Same && First && !I.Facts.Launches &&
      (First.Object->HasElements || First.Object->View) &&
      !First.Object->Halves[0]) {
    const bool IsWhole = I.Facts.Shape == ShapeRole::View ||
                         (!I.C.Object && I.Arguments.size() == 1);
    Part Same = IsWhole ? Part(First) : W.slice(First, *I.C.Node);
    Same.IsBorrowed = true;
    return Same;
  }
  return std::nullopt;
}

static std::optional<Value> recordAssignment(Walker &W, const Invocation &I) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(I.C.named());
  if (!Method || Method->getOverloadedOperator() != OO_Equal || !I.Object ||
      I.Object.IsElement || I.Arguments.empty())
    return std::nullopt;
  const Value Given = I.Arguments.front();
  if (!I.Facts.Library || copiesElements(W.U, objectTypeOf(I.C))) {
    if (I.C.Arguments.front()->isXValue() || !I.Facts.Library)
      for (const Value &Each : {I.Object, Given})
        Objects::lose(Each.Object);
    return recordOpaque(W, I);
  }
  // What is moved to another owner may outlive this one.
  if (Given && Given.Object->Keeps)
    W.escape(Given, I.C.Node);
  W.assign(I.Object, Given, *I.C.Node);
  return Value();
}

Value recordCall(Walker &W, const Call &C) {
  if (isa<CXXConstructExpr>(C.Node))
    return recordConstruction(W, C.Node->getType(), *C.Node, C.Arguments, &C);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(C.named());
  Invocation I{C, W.U.Name.of(C.named())};
  I.Object = !C.Object && Method && Method->isInstance() ? Value(W.F->This)
                                                         : W.evaluate(C.Object);
  for (const Expr *Each : C.Arguments)
    I.Arguments.push_back(W.evaluate(Each));

  if ((I.Facts.Flow && I.Facts.Flow->Does == FlowRole::Quiet &&
       I.Facts.Shape != ShapeRole::Allocate) ||
      poolGivenBy(W.U, C.Node))
    return {};
  for (const auto Record :
       {recordPairCall, recordAssignment, recordLibraryUse, recordRequestCall,
        recordEventListCall, recordCollectedOwner, recordGridLaunch,
        recordQueueCall, recordMaker, recordPoolCall, recordLifetimeCall,
        recordMemoryCall})
    if (std::optional<Value> Result = Record(W, I))
      return *Result;
  if (I.Object && C.Object && !I.Object.IsElement) {
    const QualType Type = objectTypeOf(C);
    const Handle *View = W.U.Name.handleOf(Type);
    if (!View && Type->isDependentType())
      View = I.Object.Object->View;
    if (std::optional<Value> Result =
            View ? recordMethodOfHandle(W, I, *View) : std::nullopt)
      return *Result;
  }
  const std::optional<Value> Result = recordHelper(W, I);
  return Result ? *Result : recordOpaque(W, I);
}

} // namespace clang::tidy::gpu::flow
