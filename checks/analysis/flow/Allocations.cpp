// Calls that make, lend, replace and free memory.
#include "checks/analysis/calls/Driving.h"
#include "checks/analysis/flow/Recorder.h"
#include "checks/libraries/ShapeRole.h"

namespace clang::tidy::gpu::flow {

const FlowRule *poolGivenBy(Unit &U, const Expr *Value) {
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

bool givesMemory(Unit &U, ArrayRef<const Expr *> Arguments) {
  return llvm::any_of(Arguments,
                      [&](const Expr *Each) { return givesMemory(U, Each); });
}

std::optional<Value> recordPoolCall(Walker &W, const Invocation &I) {
  const FlowRule *Pool = poolGivenBy(W.U, I.C.Object);
  if (!Pool || I.Arguments.size() != 1)
    return std::nullopt;
  if (I.Facts.Rule && I.Facts.Rule->Frees) {
    if (const Value Freed = I.argument(0); Freed && !Freed.Slice)
      W.append(Event::Kind::Frees, Freed, I.C).Rule = Pool;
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

/// `cudaHostGetDevicePointer(&on_device, on_host, 0)`
static std::optional<Value> recordMapping(Walker &W, const Invocation &I) {
  const unsigned Index = *I.Facts.Rule->Out;
  const Value Out = I.argument(Index);
  Part Mapped = I.argument(Index + 1);
  if (!Out.IsAddress || !Mapped)
    return std::nullopt;
  Mapped.Object->Memory = Space::Both;
  Mapped.IsBorrowed = true;
  W.assign({Out.Place->Held, Out.Place}, Mapped, *I.C.Node);
  return Value();
}

QualType ownerListedBy(Unit &U, QualType List) {
  const auto *Class =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(recordOf(List));
  if (U.Name.of(Class).Shape != ShapeRole::Vector ||
      Class->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return {};
  const QualType Element = Class->getTemplateArgs()[0].getAsType();
  const FlowRule *Owner = flowRuleOf(U, Element);
  return Owner && Owner->Does == FlowRole::Counted &&
                 !isException(U, Element, *Owner)
             ? Element
             : QualType();
}

std::optional<Value> recordCollectedOwner(Walker &W, const Invocation &I) {
  Tracked *List = I.Object.Object;
  if (!I.Facts.Flow || I.Facts.Flow->Does != FlowRole::Collect || !List ||
      !I.C.Callee || I.Arguments.empty() || List->isExposed() || List->IsMany)
    return std::nullopt;
  const QualType Element = ownerListedBy(W.U, List->Type);
  if (Element.isNull())
    return std::nullopt;
  const Value Given = I.argument(0);
  const bool IsAllocated =
      Given ? Given.Object->Allocation.isValid() && !Given.IsBorrowed &&
                  !Given.Object->isLost() && Given.Object->is(FlowRole::Counted)
            : isa<StringLiteral>(bare(I.C.argument(0)));
  if (!IsAllocated)
    return std::nullopt;
  W.escape(Given, I.C.Node);
  W.append(Event::Kind::MayWait, {}, I.C);
  // One object stands for the shares that the list holds.
  if (!List->Members.count(I.C.Callee)) {
    Slot &Share = W.Line.Things.addSlot(List->Name, Element, W.Under);
    W.fill(Share, W.make(Element, false), I.C.Node);
    Share.Held.Object->Holder = List;
    Objects::retain(Share.owned());
    W.allocate(*Share.Held.Object, *I.C.Node);
    List->Members[I.C.Callee] = &Share;
  }
  return Value();
}

/// `mf[mfi]` and `mf.array(mfi)` are one block while the iterator stands still.
static Value recordBlock(Walker &W, const Invocation &I) {
  const Tracked *Iterator = I.argument(0).Object, *Owner = I.Object.Object;
  if (!Iterator || !Iterator->is(FlowRole::Rotation) ||
      W.F->Side != Space::Host)
    return {};
  const bool IsKnown =
      Owner && !Owner->IsMany && !Owner->isLost() && !I.Object.Slice;
  Tracked *Kept = nullptr;
  for (const auto &[Its, Block] : W.Blocks[Iterator])
    if (IsKnown && Its == Owner)
      Kept = Block;
  if (!Kept) {
    Kept = &W.Line.Things.add();
    W.Blocks[Iterator].emplace_back(IsKnown ? Owner : nullptr, Kept);
    Kept->Name = Owner ? Owner->Name : nullptr;
    Kept->Under = W.Under;
    Kept->HasElements = Kept->IsShared = Kept->IsOfOnePass = true;
    Kept->Owners = 2;
  }
  if (I.C.Node->isGLValue())
    Kept->Class = flowRuleOf(W.U, I.C.Node->getType());
  else if (!Kept->FirstUse.Node)
    Kept->FirstUse = {I.C.Node, I.C.In};
  Part Block{Kept};
  Block.IsBorrowed = true;
  return I.Arguments.size() > 1 ? W.slice(Block, *I.C.Node) : Block;
}

std::optional<Value> recordLifetimeCall(Walker &W, const Invocation &I) {
  const Value Subject = I.C.Object ? I.Object : I.argument(0);
  const FlowRule *Rule = I.Facts.Flow;
  if (const CallRule *Memory = I.Facts.Rule; Memory && Memory->Frees) {
    if (!Rule && !I.Facts.isStandard())
      W.append(Event::Kind::MayWait, {}, I.C);
    const Work *Queued = Rule && Rule->Queue ? &startWork(W, I) : nullptr;
    if (const Value Freed = I.argument(0); Freed && !Freed.Slice)
      W.append(Event::Kind::Frees, Freed, I.C).By = Queued;
    return Value();
  }
  if (!Rule)
    return std::nullopt;
  if (Rule->Does == FlowRole::Finalize) {
    W.append(Event::Kind::Waits, {}, I.C);
    W.append(Event::Kind::Finalizes, {}, I.C);
    return Value();
  }
  if (Rule->Does == FlowRole::Pointer && I.Facts.Rule && I.Facts.Rule->Out)
    return recordMapping(W, I);
  if (const FlowRule *Class = flowRuleOf(W.U, objectTypeOf(I.C));
      Rule->Does == FlowRole::Pointer && Class &&
      Class->Does == FlowRole::Owner && !W.U.Name.handleOf(objectTypeOf(I.C)))
    return recordBlock(W, I);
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
  if (Rule->Does == FlowRole::Free && Object.is(FlowRole::Pooled)) {
    W.append(Event::Kind::Frees, Subject, I.C);
    return Value();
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

Value recordAllocation(Walker &W, const Invocation &I) {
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

} // namespace clang::tidy::gpu::flow
