// What calls do: elements of handles, constructors, helpers, and the rest.
#include "checks/analysis/calls/Summary.h"
#include "checks/analysis/flow/Recorder.h"
#include "checks/libraries/ShapeRole.h"

namespace clang::tidy::gpu::flow {

QualType objectTypeOf(const Call &C) {
  const QualType Type = knownTypeOf(C.Object);
  return !Type.isNull() && Type->isPointerType() ? Type->getPointeeType()
                                                 : Type;
}

static bool isPointerTyped(const Expr *E) {
  const QualType Type = E->getType();
  return !Type.isNull() && Type->isPointerType();
}

/// Elements that are handed over by address or by reference.
static void passElements(Walker &W, const Invocation &I, unsigned Index) {
  const Value &Given = I.Arguments[Index];
  const QualType Type = I.C.Arguments[Index]->getType();
  const bool IsConst = (Type->isPointerType() ? Type->getPointeeType() : Type)
                           .isConstQualified();
  const CallRule *Rule = I.Facts.Rule;
  if (Rule && llvm::is_contained(Rule->Accesses, Index)) {
    W.append(IsConst || Rule->From == Index ? Event::Kind::Reads
             : Rule->To == Index            ? Event::Kind::Stores
                                            : Event::Kind::MayStore,
             Given, I.C)
        .Side = W.F->Side;
    return;
  }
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
        (isPointerTyped(Argument) || Given.Object->View) &&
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
    if (mayDriveDevice(W.U, C))
      W.append(IsUsers ? Event::Kind::Unseen : Event::Kind::MayWait, {}, C);
  }
  if (IsLinked)
    recordHandover(W, I, Event::Kind::GetsBack);
  if (C.Callee && C.Callee->isNoReturn())
    W.Last = Writer::Nowhere;
  return W.F->Side == Space::Host && !C.Node->isTypeDependent()
             ? W.make(C.Node->getType(), true)
             : Part();
}

static std::optional<Value> recordHelper(Walker &W, const Invocation &I) {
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
  if (I.Facts.Library || !Body || (Body->Lambda && !IsClosure) ||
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

/// Whether a copy of such an object has elements of its own.
static bool copiesElements(Unit &U, QualType Type) {
  const Handle *View = U.Name.handleOf(Type);
  if (const FlowRule *Class = flowRuleOf(U, Type))
    return llvm::is_contained(
        {FlowRole::Pooled, FlowRole::Owner, FlowRole::TrackedPair},
        Class->Does);
  return View ? View->Elements == Handle::Storage::Inline ||
                    (View->Elements == Handle::Storage::Spelled &&
                     View->Queries.empty())
              : U.Name.ofType(Type).Owner != nullptr;
}

/// The rule of `The_Arena()`, which gives a pool like the default one.
static const FlowRule *poolGivenBy(Unit &U, const Expr *Value) {
  const auto *Getter = dyn_cast_or_null<CallExpr>(bare(Value));
  const FlowRule *Rule =
      Getter ? U.Name.of(Getter->getDirectCallee()).Flow : nullptr;
  return Rule && Rule->Does == FlowRole::Pooled ? Rule : nullptr;
}

/// Another arena, or memory to lie over; a label is neither.
static bool givesMemory(Unit &U, const Expr *Argument) {
  return !isa<CXXDefaultArgExpr>(Argument) && !Argument->getType().isNull() &&
         !poolGivenBy(U, Argument) &&
         anyTypeWithin(Argument->getType(), [&](QualType Each) {
           return (Each->isPointerType() &&
                   !Each->getPointeeType()->isCharType()) ||
                  U.Name.ofType(Each).Shape == ShapeRole::BoxView;
         });
}

static bool givesMemory(Unit &U, ArrayRef<const Expr *> Arguments) {
  return llvm::any_of(Arguments,
                      [&](const Expr *Each) { return givesMemory(U, Each); });
}

/// A new object of a class that the descriptions know. Empty if it may share
/// its memory with another.
static Part constructDescribed(Walker &W, QualType Type, const Expr &At,
                               ArrayRef<const Expr *> Arguments,
                               ArrayRef<Value> Given) {
  const Part Made = W.make(Type, false);
  Tracked &Object = *Made.Object;
  if (Object.is(FlowRole::Rotation)) {
    W.append(Event::Kind::Waits, {}, &At);
    return Made;
  }
  if (Object.is(FlowRole::UnorderedQueue)) {
    Object.IsCreated = llvm::none_of(
        Arguments, [&](const Expr *Each) { return Each->isTypeDependent(); });
    Object.IsUnordered =
        Object.IsCreated && llvm::none_of(Arguments, [&](const Expr *Each) {
          const CXXRecordDecl *Class = recordOf(Each->getType());
          return !isa<CXXDefaultArgExpr>(Each) && Class &&
                 Class->getName() == Object.Class->Unless;
        });
    return Made;
  }
  const bool IsEmpty =
      llvm::all_of(Arguments, llvm::IsaPred<CXXDefaultArgExpr>);
  if (!W.U.Name.ofType(Type).Library || Object.is(FlowRole::Signal) ||
      isException(W.U, Type, *Object.Class) || givesMemory(W.U, Arguments) ||
      llvm::any_of(Given,
                   [](const Value &V) {
                     return V && (V.Object->Class || V.Object->Halves[0]);
                   }) ||
      (!IsEmpty && Arguments.front()->isTypeDependent()))
    return {};
  if (!IsEmpty || Object.is(FlowRole::Pooled) ||
      Object.is(FlowRole::TrackedPair))
    W.allocate(Object, At);
  for (const Expr *Each : Arguments)
    if (const FlowRule *Pool = poolGivenBy(W.U, Each))
      Object.Memory = Pool->Side;
  // Filling device memory waits.
  if (!IsEmpty && !Object.is(FlowRole::TrackedPair) &&
      !(Object.is(FlowRole::Pooled) && (!Object.View || Arguments.size() == 1)))
    W.append(Event::Kind::Waits, {}, &At);
  return Made;
}

Value recordConstruction(Walker &W, QualType Type, const Expr &At,
                         ArrayRef<const Expr *> Arguments, const Call *C) {
  SmallVector<Value, 4> Given;
  for (const Expr *Each : Arguments)
    Given.push_back(W.evaluate(Each));
  const Value First = Given.empty() ? Value() : Given.front();
  const auto *Construct = dyn_cast<CXXConstructExpr>(&At);
  const CXXConstructorDecl *Constructor =
      Construct ? Construct->getConstructor() : nullptr;
  const NameFacts &Facts = W.U.Name.ofType(Type);
  const Handle *View = W.U.Name.handleOf(Type);

  if (Constructor && Constructor->isCopyOrMoveConstructor()) {
    if (Construct->isElidable() ||
        (!copiesElements(W.U, Type) && !First.IsElement &&
         (Facts.Library || !Constructor->isUserProvided()))) {
      if (Constructor->isMoveConstructor() && isSmartPointer(W.U, Type) &&
          First.Place)
        Objects::lose(First.Object);
      return Part(First);
    }
    if (Constructor->isMoveConstructor())
      Objects::lose(First.Object);
  } else if (isSmartPointer(W.U, Type) && Arguments.size() == 1 && First &&
             First.Object->BuiltAs && !First.Place && !First.IsBorrowed) {
    // `unique_ptr<Base>(make_unique<Derived>())`, or the same from a 'new'.
    if (isa<CXXNewExpr>(bare(Arguments.front())))
      W.release(First.Object, SourceLocation());
    return Part(First);
  } else if (View && First && !First.Object->Halves[0] &&
             !copiesElements(W.U, Type) &&
             (First.Object->View || isPointerTyped(Arguments.front())) &&
             !W.U.Name.ofType(Arguments.front()->getType()).Owner &&
             (!isPointerTyped(Arguments.front()) ||
              givesMemory(W.U, Arguments.front())) &&
             (!flowRuleOf(W.U, Type) ||
              flowRuleOf(W.U, Type)->Does == FlowRole::Counted)) {
    // A view of what another view or a pointer has.
    const bool IsPointer = isPointerTyped(Arguments.front());
    Part Same = !IsPointer && Arguments.size() > 1 &&
                        !isa<CXXDefaultArgExpr>(Arguments[1])
                    ? W.slice(First, At)
                    : Part(First);
    Same.IsBorrowed |= IsPointer;
    return Same;
  } else if (flowRuleOf(W.U, Type) && W.F->Side == Space::Host) {
    if (const Part Made = constructDescribed(W, Type, At, Arguments, Given))
      return Made;
  }

  if (!C) {
    for (const Value &Each : Given)
      W.escape(Each, &At);
    if (W.F->Side == Space::Host && !Type->isScalarType())
      W.append(Event::Kind::MayWait, {}, &At);
    return {};
  }
  Invocation I{*C, W.U.Name.of(Constructor), {}, Given};
  if (I.Facts.Flow && I.Facts.Flow->Does == FlowRole::OneQueue)
    return recordQueueCall(W, I).value_or(Value());
  if (I.Facts.Flow && I.Facts.Flow->Does == FlowRole::Quiet)
    return First.isQueue() ? Part(First) : Part();
  if (!Facts.Library && !flowRuleOf(W.U, Type) &&
      (W.F->Side == Space::Host ||
       llvm::any_of(Given, [](const Value &V) { return bool(V); }))) {
    I.Object = W.make(Type, false);
    Objects::retain(I.Object.Object);
    const bool IsSeen = Constructor->isTrivial() || recordHelper(W, I);
    W.release(I.Object.Object, SourceLocation());
    if (IsSeen && I.Object)
      I.Object.Object->BuiltAs = Constructor->getParent();
    if (IsSeen && (Given.empty() || !Constructor->isTrivial()))
      return I.Object;
    I.Object = {};
  }
  return recordOpaque(W, I);
}

/// `make_unique<Solver>(n)`. The pointer and its object are one.
static std::optional<Value> recordMaker(Walker &W, const Invocation &I) {
  const CXXRecordDecl *Class = classBehind(W.U, I.C.Node->getType());
  if (I.Facts.Shape != ShapeRole::Make || W.F->Side != Space::Host || !Class ||
      !Class->hasDefinition() || W.U.Name.of(Class).Library)
    return std::nullopt;
  const auto Fitting = constructorsTaking(*Class, I.Arguments.size());
  const Routine *Body =
      Fitting.size() == 1 ? W.U.Code.routineOf(Fitting.front()) : nullptr;
  if (!W.canSplice(Body) ||
      llvm::any_of(I.Arguments, [](const Value &Each) { return bool(Each); }))
    return std::nullopt;
  const Part Made = W.make(I.C.Node->getType(), false);
  Objects::retain(Made.Object);
  W.splice(W.frameFor(*Body, I.C.Node, Made), &I);
  W.release(Made.Object, SourceLocation());
  Made.Object->BuiltAs = Class;
  return Made;
}

/// `The_Arena()->alloc(n)` and `The_Arena()->free(p)`.
static std::optional<Value> recordPoolCall(Walker &W, const Invocation &I) {
  const FlowRule *Pool = poolGivenBy(W.U, I.C.Object);
  if (!Pool || I.Arguments.size() != 1)
    return std::nullopt;
  if (I.Facts.Rule && I.Facts.Rule->Frees) {
    if (const Value Freed = I.argument(0); Freed && !Freed.Slice)
      W.append(Event::Kind::Frees, Freed, I.C);
    return Value();
  }
  if (!isPointerTyped(I.C.Node))
    return std::nullopt;
  const Part Made = W.make(I.C.Node->getType(), false);
  Made.Object->Class = Pool;
  Made.Object->Memory = Pool->Side;
  W.allocate(*Made.Object, *I.C.Node);
  return Made;
}

static std::optional<Value> recordLifetimeCall(Walker &W, const Invocation &I) {
  const Value Subject = I.C.Object ? I.Object : I.argument(0);
  const FlowRule *Rule = I.Facts.Flow;
  if (const CallRule *Memory = I.Facts.Rule; Memory && Memory->Frees) {
    if (!Rule && !(I.Facts.Library && I.Facts.Library->IsHostOnly))
      W.append(Event::Kind::MayWait, {}, I.C);
    if (const Value Freed = I.argument(0); Freed && !Freed.Slice)
      W.append(Event::Kind::Frees, Freed, I.C);
    return Value();
  }
  if (!Rule)
    return std::nullopt;
  if (Rule->Does == FlowRole::Finalize) {
    W.append(Event::Kind::Waits, {}, I.C);
    W.append(Event::Kind::Finalizes, {}, I.C);
    return Value();
  }
  if (!Subject)
    return std::nullopt;
  Tracked &Object = *Subject.Object;
  if (Rule->Does == FlowRole::Pointer && I.C.Node->isLValue()) {
    Object.HasElements = true;
    return W.access(Subject, *I.C.Node, I.C.Arguments);
  }
  if (Rule->Does == FlowRole::Pointer) {
    Part Pointer = llvm::all_of(I.C.Arguments, llvm::IsaPred<CXXDefaultArgExpr>)
                       ? Part(Subject)
                       : W.slice(Subject, *I.C.Node);
    Pointer.IsBorrowed = Object.HasElements = true;
    return Pointer;
  }
  if (Rule->Does == FlowRole::Keep) {
    Object.IsReleasedInOrder = true;
    const Part Keeper = W.make(I.C.Node->getType(), false);
    if (Keeper && Object.Allocation.isValid())
      Keeper.Object->Keeps = &Object;
    return Keeper;
  }
  // A mirror has no type of its own, and may be its view.
  if (Rule->Does == FlowRole::Reallocate && Object.is(FlowRole::Counted) &&
      !Object.Type.isNull() && Object.Owners == 1 && !Object.isExposed() &&
      Subject.Place) {
    const Part New = W.make(Object.Type, false);
    W.allocate(*New.Object, *I.C.Node);
    W.append(Event::Kind::Waits, {}, I.C);
    W.assign(Subject, New, *I.C.Node);
    // It may get the old elements.
    W.append(Event::Kind::MayStore, New, I.C);
    return Value();
  }
  if (Rule->Does == FlowRole::Reallocate && Object.is(FlowRole::Pooled)) {
    Object.IsReleasedInOrder |= givesMemory(W.U, I.C.Arguments);
    // A vector copies its elements over, which waits.
    if (Object.View)
      W.append(Event::Kind::MayWait, {}, I.C);
    W.append(Event::Kind::Frees, Subject, I.C);
    W.append(Event::Kind::Allocates, Subject, I.C);
    return Value();
  }
  return std::nullopt;
}

/// `cudaMalloc(&p, n)` and `p = malloc_shared(n, q)`.
static Value recordAllocation(Walker &W, const Invocation &I) {
  const CallRule &Rule = *I.Facts.Rule;
  Value Out = I.argument(Rule.Out);
  if (Rule.Out && !Out.IsAddress)
    return recordOpaque(W, I);
  const Part Made =
      W.make(Rule.Out ? W.U.Context.VoidPtrTy : I.C.Node->getType(), false);
  if (!Made)
    return {};
  Made.Object->HasElements = true;
  if (Rule.Memory == CallRule::Result::Both)
    Made.Object->Memory = Space::Both;
  if (mayDriveDevice(W.U, I.C))
    W.append(Event::Kind::MayWait, {}, I.C);
  if (Rule.Out)
    W.assign({Out.Place->Held, Out.Place}, Made, *I.C.Node);
  W.append(Event::Kind::Allocates, Made, I.C);
  return Rule.Out ? Part() : Made;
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
       {recordPairCall, recordAssignment, recordQueueCall, recordMaker,
        recordPoolCall, recordLifetimeCall, recordMemoryCall})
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
