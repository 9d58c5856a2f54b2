// The graph of events, and the ownership that decides when memory dies.
#include "checks/analysis/calls/Driving.h"
#include "checks/analysis/flow/Recorder.h"

namespace clang::tidy::gpu::flow {

Event &Writer::append(Event::Kind Does, Part On, const Expr *At, Part Source) {
  const unsigned Index = Line.Events.size();
  if (Last != Nowhere)
    Line.Events[Last].Next.push_back(Index);
  Last = Index;
  Event &Added = Line.Events.emplace_back();
  Added.Does = Does;
  Added.On = On;
  Added.Source = Source;
  Added.At = At;
  Added.Loc = At ? At->getBeginLoc() : SourceLocation();
  Added.Run = F;
  Added.By = F->By;
  Added.Under = Under;
  Added.LoopStart = std::min(LoopStart, Index);
  if (Does == Event::Kind::Unseen || Does == Event::Kind::Hidden)
    (Does == Event::Kind::Unseen ? Line.Unseen : Line.Hidden).push_back(Index);
  if (On)
    On.Object->Events.push_back(Index);
  if (Source && Source.Object != On.Object)
    Source.Object->Events.push_back(Index);
  return Added;
}

Event &Writer::append(Event::Kind Does, Part On, const Call &C, Part Source) {
  Event &Added = append(Does, On, C.Node, Source);
  Added.Callee = &C;
  Added.Rule = U.Name.of(C.named()).Flow;
  return Added;
}

unsigned Writer::join(unsigned One, unsigned Other) {
  if (One == Other || One == Nowhere || Other == Nowhere)
    return std::min(One, Other);
  const unsigned Before = std::exchange(Last, One);
  append(Event::Kind::None, {}, nullptr);
  Line.Events[Other].Next.push_back(Last);
  return std::exchange(Last, Before);
}

Work &Writer::enqueue(SourceLocation Loc, const FlowRule *Rule, Part Queue) {
  Line.Works.push_back({Loc, Rule, Queue, unsigned(Line.Events.size())});
  Line.Works.back().Doubt = DoubtOfWork;
  Event &Start = append(Event::Kind::Enqueues, {}, nullptr);
  Start.By = &Line.Works.back();
  Start.Loc = Loc;
  return Line.Works.back();
}

Event &Writer::allocate(Tracked &Made, const Expr &At) {
  Made.Allocation = At.getBeginLoc();
  Made.IsShared = false;
  return append(Event::Kind::Allocates, {&Made}, &At);
}

void Writer::escape(const Value &Given, const Expr *At) {
  if (Given.IsAddress)
    Objects::lose(Given.Place->Held.Object);
  if (!Given)
    return;
  llvm::SmallPtrSet<const Tracked *, 8> Seen;
  SmallVector<Part, 8> Pending{Given};
  while (!Pending.empty()) {
    const Part Each = Pending.pop_back_val();
    if (!Each || !Seen.insert(Each.Object).second)
      continue;
    Each.Object->HasEscaped |= F->Side == Space::Host;
    if (!Each.Object->Holder || !Seen.contains(Each.Object->Holder))
      append(Event::Kind::Escapes, Each, At);
    for (const auto &[Field, Member] : Each.Object->Members) {
      Pending.push_back(Member->Held);
      if (Member->MayBeAssigned)
        Objects::lose(Member->Held.Object);
    }
    Pending.push_back({Each.Object->Base});
    Pending.push_back({Each.Object->Keeps});
  }
}

bool Writer::isInLoopSince(const Guard *Outer) const {
  for (const Guard *Each = Under; Each != Outer; Each = Each->Outer)
    if (!Each || Each->isLoop())
      return true;
  return false;
}

void Writer::fill(Slot &Into, const Value &Given, const Expr *At) {
  if (Given.IsAddress)
    return escape(Given, At);
  Into.Held = Given;
  if (Given && !Given.Object->Name)
    Given.Object->Name = Into.Name;
}

/// After `if (left) out = a; else out = b;`, the name still means one thing
/// from a launch to a send. A wait mends that whatever the names, but a copy
/// does not.
void Writer::standIn(Slot &Local, const Tracked &Old) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(Local.Name);
  if (!Variable || !Variable->hasLocalStorage() ||
      Variable->getType()->isReferenceType() || F->Side != Space::Host ||
      Old.Halves[0] || !Old.Members.empty() ||
      (!Old.HasElements && !Old.Class &&
       !flowRuleOf(U, Variable->getType()->getPointeeType())) ||
      holdingsOf(U, Variable->getType()) == Holdings::Copies)
    return;
  if (isInLoopSince(Local.Under))
    return;
  fill(Local, make(Variable->getType(), true), nullptr);
  Objects::retain(Local.owned());
}

void Writer::loseFormer(Slot &Pointer) {
  for (Tracked *Each : Pointer.Former)
    Objects::lose(Each);
  Objects::lose(Pointer.Held.Object);
  Pointer.HeldUnder = nullptr;
}

/// `p = malloc(n)` or `p = fab.dataPtr()`, for a pointer that was declared
/// further out and that no loop around has used yet.
bool Writer::startsAnew(const Slot &Pointer, const Value &Given) const {
  const auto *Variable = dyn_cast_or_null<VarDecl>(Pointer.Name);
  return Variable && Variable->hasLocalStorage() &&
         Variable->getType()->isPointerType() && F->Side == Space::Host &&
         Given && (Given.Object->Uses == 0 || Given.IsBorrowed) &&
         Pointer.NamedBefore <= LoopStart &&
         U.Code.declarerOf(Variable) == F->In;
}

void Writer::assign(const Value &Target, const Value &Given, const Expr &At) {
  Slot *Into = Target.Place;
  Tracked *Old = Target.Object;
  // The assignment itself is one use.
  const bool IsFirstValue =
      !Old || (Old->Uses <= 1 && Old->Events.empty() &&
               (!Old->IsShared || !Given || Given.Object->Uses == 0));
  if (Into && Old && !Old->IsMany &&
      (Into->HeldUnder || (!IsFirstValue && isInLoopSince(Into->Under))) &&
      startsAnew(*Into, Given)) {
    Into->Former.push_back(Old);
    Into->HeldUnder = Under == Into->Under ? nullptr : Under;
    return fill(*Into, Given, &At);
  }
  if (Into && Into->HeldUnder)
    loseFormer(*Into);
  if (!Into || (Old && Old->IsMany) ||
      (Into->Under != Under && !IsFirstValue)) {
    Objects::lose(Old);
    Objects::lose(Given.Object);
    escape(Given, &At);
    if (Into && Old && !Old->IsMany)
      standIn(*Into, *Old);
    return;
  }
  Tracked *Released = Into->owned();
  const auto *Local = dyn_cast_or_null<VarDecl>(Into->Name);
  fill(*Into, Given ? Given : Value(make(Old ? Old->Type : QualType(), true)),
       &At);
  if (Tracked *New = Into->Held.Object; New && Old && Old->IsShared &&
                                        (!Local || !Local->hasLocalStorage() ||
                                         Local->getType()->isReferenceType())) {
    New->IsShared = true;
    Objects::retain(New);
  }
  Objects::retain(Into->owned());
  release(Released, At.getBeginLoc());
}

void Writer::release(Tracked *Owned, SourceLocation Loc,
                     SmallVectorImpl<Tracked *> *Counted) {
  if (!Owned || Owned->Owners == 0)
    return;
  if (Counted)
    Counted->push_back(Owned);
  if (--Owned->Owners > 0)
    return;
  if (Loc.isValid() && F->Side == Space::Host && Last != Nowhere)
    destroy(*Owned, Loc);
  for (size_t Index = 0; Index < Owned->Members.size(); ++Index)
    release(Owned->Members.begin()[Index].second->owned(), Loc, Counted);
}

/// The members that were seen to be made are released one by one; any others
/// may free memory, and so wait.
static bool destructorMayWait(Unit &U, const Tracked &Object) {
  const CXXRecordDecl *Class = recordOf(Object.Type);
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor())
    return false;
  if ((Object.View && Object.View->Transfers) ||
      (Object.Halves[1] && !Object.Halves[1]->Events.empty()))
    return true;
  if (Object.Class && !Object.IsShared)
    return false;
  if (destructionMayDrive(U, Object.Type))
    return true;
  if (Object.IsShared || Object.HasEscaped)
    return anyTypeWithin(Object.Type,
                         [&](QualType Each) {
                           const CXXRecordDecl *Inner = recordOf(Each);
                           return Inner && Inner->hasDefinition() &&
                                  !Inner->hasTrivialDestructor() &&
                                  !U.Name.of(Inner).isStandard() &&
                                  !U.Name.of(Inner).IsCapturable;
                         }) ||
           Object.Class;
  return anyInHierarchy(Class, [&](const CXXRecordDecl &Each) {
    const CXXDestructorDecl *Destructor = Each.getDestructor();
    return Destructor && Destructor->isUserProvided() &&
           mayDriveDevice(U, *Destructor);
  });
}

/// A local array or vector that a copy may use after its call has returned.
static bool isLocalUnderCopy(Unit &U, const Timeline &Line,
                             const Tracked &Object) {
  const auto *Local = dyn_cast_or_null<VarDecl>(Object.Name);
  return Local && !Object.Class && !Object.HasEscaped && !Object.Holder &&
         (Local->getType()->isArrayType() ||
          copiesElements(U, Local->getType())) &&
         llvm::any_of(Line.eventsOf(Object), [](const Event &E) {
           return E.By && !E.By->Kernel && E.By->Rule->Side == Space::Host;
         });
}

void Writer::destroy(Tracked &Object, SourceLocation Loc) {
  const auto Add = [&](Event::Kind Does, Tracked *On) {
    Event &Added = append(Does, {On}, nullptr);
    Added.Loc = Loc;
    Added.Rule = Object.Class;
  };
  const bool IsAllocated = Object.Class && Object.Allocation.isValid();
  if (Object.is(FlowRole::Rotation))
    Add(WaitOfRotation, nullptr);
  else if (IsAllocated &&
           (Object.is(FlowRole::Counted) || Object.is(FlowRole::MarkedPair)))
    Add(Event::Kind::Waits, nullptr);
  else if (!Object.Keeps && !Object.is(FlowRole::Pooled) &&
           !runDestructor(Object) && destructorMayWait(U, Object))
    Add(destructionMayDrive(U, Object.Type) ? Event::Kind::Unseen
                                            : Event::Kind::MayWait,
        nullptr);
  if (Object.Keeps && !Object.HasEscaped)
    Add(Event::Kind::Frees, Object.Keeps);
  else if (IsAllocated || isLocalUnderCopy(U, Line, Object))
    Add(Event::Kind::Frees, &Object);
  if (IsAllocated && Object.is(FlowRole::TrackedPair) && Object.Halves[1] &&
      !Object.isExposed() && !Object.Base)
    Add(Event::Kind::Frees, Object.Halves[1]);
}

} // namespace clang::tidy::gpu::flow
