// New objects: copies and views of others, described classes, and the user's.
#include "checks/analysis/calls/Driving.h"
#include "checks/analysis/flow/Recorder.h"
#include "checks/libraries/ShapeRole.h"
#include "checks/support/LLVMVersions.h"

namespace clang::tidy::gpu::flow {

/// A `BlockVector` may lie over a `Vector`, but not over its `Array` of
/// offsets.
static bool mayLendMemory(const Tracked &Given, const Tracked &Made) {
  const CXXRecordDecl *Lender = recordOf(Given.Type);
  if (!Lender || !Given.is(FlowRole::TrackedPair) ||
      !Made.is(FlowRole::TrackedPair))
    return Given.Class || Given.Halves[0];
  return anyInHierarchy(Lender, [&](const CXXRecordDecl &One) {
    return anyInHierarchy(recordOf(Made.Type), [&](const CXXRecordDecl &Other) {
      return One.getIdentifier() == Other.getIdentifier();
    });
  });
}

/// A new object of a class that the descriptions know. Empty if it may share
/// its memory with another.
static Part constructDescribed(Walker &W, QualType Type, const Expr &At,
                               ArrayRef<const Expr *> Arguments,
                               ArrayRef<Value> Given) {
  const Part Made = W.make(Type, false);
  Tracked &Object = *Made.Object;
  if (Object.is(FlowRole::Rotation)) {
    W.append(W.WaitOfRotation, {}, &At);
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
                   [&](const Value &V) {
                     return V && mayLendMemory(*V.Object, Object);
                   }) ||
      (!IsEmpty &&
       (Arguments.front()->isTypeDependent() ||
        // `FArrayBox(state[it], make_alias, 0, 1)`
        (!Given.front() && flowRuleOf(W.U, Arguments.front()->getType())))))
    return {};
  if (!IsEmpty || Object.is(FlowRole::Pooled) ||
      Object.is(FlowRole::TrackedPair))
    W.allocate(Object, At).StartsOnHost = !picksMemory(Arguments);
  // `Vector v(n, MemoryType::MANAGED)` has one copy for both sides.
  if (Object.is(FlowRole::TrackedPair))
    for (const Expr *Each : Arguments)
      if (const auto *Kind = dyn_cast<DeclRefExpr>(bare(Each));
          Kind && W.U.Name.of(Kind->getDecl()).NamesSpace == Space::Both)
        Object.Memory = Space::Both;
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
             !copiesElements(W.U, Type) && !destructionMayDrive(W.U, Type) &&
             (First.Object->View || isPointerTyped(Arguments.front())) &&
             !W.U.Name.ofType(Arguments.front()->getType()).Owner &&
             (!isPointerTyped(Arguments.front()) ||
              givesMemory(W.U, Arguments.take_front())) &&
             (!flowRuleOf(W.U, Type) ||
              flowRuleOf(W.U, Type)->Does == FlowRole::Counted)) {
    // A view of what another view or a pointer has.
    const bool IsPointer = isPointerTyped(Arguments.front());
    Part Same = !IsPointer && Arguments.size() > 1 &&
                        !isa<CXXDefaultArgExpr>(Arguments[1])
                    ? W.slice(First, At)
                    : Part(First);
    const FlowRule *Class = flowRuleOf(W.U, Type);
    Same.IsBorrowed |= IsPointer || (Class && isException(W.U, Type, *Class));
    return Same;
  } else if (View && holdsEvents(W.U, Type) &&
             (!First || First.Object->IsCreated) &&
             llvm::all_of(Arguments.drop_front(bool(First)),
                          llvm::IsaPred<CXXDefaultArgExpr>)) {
    // `vector<event>()` and `vector<event>{first, second}`
    return First ? Part(First) : makeEventList(W, Type);
  } else if (Arguments.empty() && !ownerListedBy(W.U, Type).isNull()) {
    return W.make(Type, false);
  } else if (const Part Alias =
                 C ? constructAlias(W,
                                    {*C, W.U.Name.of(Constructor), {}, Given})
                   : Part()) {
    return Alias;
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
  if (I.Facts.Flow && (I.Facts.Flow->Does == FlowRole::OneQueue ||
                       I.Facts.Flow->Does == FlowRole::NoWait))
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

std::optional<Value> recordMaker(Walker &W, const Invocation &I) {
  const CXXRecordDecl *Class = classBehind(W.U, I.C.Node->getType());
  if (I.Facts.Shape != ShapeRole::Make || W.F->Side != Space::Host || !Class ||
      !Class->hasDefinition())
    return std::nullopt;
  if (W.U.Name.of(Class).Library) {
    const QualType Type = typeDeclaredBy(Class);
    const FlowRule *Rule = flowRuleOf(W.U, Type);
    const Part Made =
        Rule && Rule->Does == FlowRole::Pooled && !W.U.Name.handleOf(Type)
            ? constructDescribed(W, Type, *I.C.Node, I.C.Arguments, I.Arguments)
            : Part();
    return Made ? std::optional<Value>(Made) : std::nullopt;
  }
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

} // namespace clang::tidy::gpu::flow
