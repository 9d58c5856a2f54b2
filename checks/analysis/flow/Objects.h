// The memory, objects and queues that a function works with, whatever names it
// has for them.
#pragma once

#include "checks/analysis/program/Unit.h"
#include "checks/libraries/FlowRole.h"
#include "llvm/ADT/MapVector.h"
#include <deque>

namespace clang::tidy::gpu::flow {

struct Guard;
struct Tracked;
struct Work;

/// An object, or some of its elements.
struct Part {
  Tracked *Object = nullptr;
  /// The expression that cut this part out; null for the whole.
  const Expr *Slice = nullptr;
  /// Which part it is changes from one pass of a host loop to the next.
  bool Varies = false;
  /// It came through a pointer, and keeps nothing alive.
  bool IsBorrowed = false;
  /// A launch that is given it reduces into it.
  bool IsReduced = false;

  explicit operator bool() const { return Object; }
  /// One of an array of queues.
  bool isQueue() const;
};

/// A variable or a field.
struct Slot {
  Part Held;
  const ValueDecl *Name = nullptr;
  /// The conditions under which it came to be.
  const Guard *Under = nullptr;
  bool CanOwn = false;
  /// It is a reference to one element.
  bool IsElement = false;
  /// It is a closure's reference to a variable, which the closure may assign.
  bool MayBeAssigned = false;
  /// After `p = malloc(n)` in a loop: where it is sure to hold that, and what
  /// it may hold elsewhere.
  const Guard *HeldUnder = nullptr;
  SmallVector<Tracked *, 0> Former;
  /// How many events there were when it was last named, and the time before.
  unsigned LastNamed = 0, NamedBefore = 0;

  Tracked *owned() const {
    return CanOwn && !Held.IsBorrowed ? Held.Object : nullptr;
  }
};

/// An allocation, an object or closure that holds others, a queue or an event.
/// A pointer and what it points to are one.
struct Tracked {
  QualType Type;
  const Handle *View = nullptr;
  const FlowRule *Class = nullptr;
  const Routine *Closure = nullptr;
  /// The user's class, if the timeline holds its constructor.
  const CXXRecordDecl *BuiltAs = nullptr;
  /// Its first name, and where the host first uses that.
  const ValueDecl *Name = nullptr;
  Site FirstUse;
  unsigned Uses = 0;
  const Guard *Under = nullptr;
  /// The object in which it was found.
  Tracked *Holder = nullptr;
  /// By field or captured variable; null is the elements, or a closure's
  /// 'this'.
  llvm::SmallMapVector<const ValueDecl *, Slot *, 2> Members;
  /// Where the timeline concerns it, in order.
  std::vector<unsigned> Events;

  bool HasElements = false;
  /// It existed before the function ran, or outlives it.
  bool IsShared = false;
  /// It stands for all the elements of an array of such objects.
  bool IsMany = false;
  /// It is the block that a loop's iterator is at, and so another in each pass.
  bool IsOfOnePass = false;
  /// A name for it may mean another, so its events cannot be trusted.
  bool IsLost = false;
  /// The same, but only by what a function of another file did to its argument.
  bool MayBeRebound = false;
  /// Code that is not seen has had it, and may keep it.
  bool HasEscaped = false;
  /// The timeline's own function gives it to its caller.
  bool IsReturned = false;

  /// Where it was allocated, if this timeline shows that.
  SourceLocation Allocation;
  /// Known from the allocation alone.
  Space Memory = Space::None;
  unsigned Owners = 0;
  unsigned MostOwners = 0;
  /// Its memory is, or may be, released in the order of the queue.
  bool IsReleasedInOrder = false;
  /// The memory that dies with it, as a fab's does with its Elixir.
  Tracked *Keeps = nullptr;

  /// Of a pair: the host's half and the device's.
  Tracked *Halves[2] = {};
  const Description *Library = nullptr;
  /// The pair of which this one is a window with flags of its own.
  Tracked *Base = nullptr;
  /// The half that the last call, in the order of the text, asked for.
  Tracked *Current = nullptr;
  /// The conditions under which its methods were told to run on the device.
  std::optional<const Guard *> PrefersDevice;

  /// A queue or event that the timeline creates, and so is no other.
  bool IsCreated = false;
  bool IsUnordered = false;
  /// The default queue does not wait for it.
  bool IsApart = false;
  /// An array of queues that the timeline creates.
  bool HoldsQueues = false;
  /// Its queues, or a pair's windows, that a constant index has named so far.
  llvm::SmallDenseMap<int64_t, Tracked *, 1> Numbered;
  /// Of a queue: the events that it is made to wait for.
  SmallVector<const Tracked *, 0> Awaits;
  /// Of an event: the work whose end it may signal.
  SmallVector<const Work *, 1> Signals;
  /// Of a list of events; null is one that is not known.
  SmallVector<const Tracked *, 0> Listed;

  bool is(FlowRole Role) const { return Class && Class->Does == Role; }
  bool isHalf() const {
    return Holder && llvm::is_contained(Holder->Halves, this);
  }
  bool isWithin(const Tracked &Outer) const {
    return this == &Outer || (Holder && Holder->isWithin(Outer));
  }
  /// Of itself or of what holds it.
  bool anyHolder(bool Tracked::*Flag) const {
    return this->*Flag || (Holder && Holder->anyHolder(Flag));
  }
  bool isLost() const {
    return anyHolder(&Tracked::IsLost) || anyHolder(&Tracked::MayBeRebound);
  }
  const CXXRecordDecl *exactClass() const {
    return IsMany || isLost() ? nullptr : BuiltAs;
  }
  /// Whether code that is not seen may reach it without being given it.
  bool isExposed() const {
    return anyHolder(&Tracked::IsShared) || anyHolder(&Tracked::HasEscaped);
  }
};

inline bool Part::isQueue() const {
  return Object && Object->Holder && Object->Holder->HoldsQueues;
}

/// By the aliases that spell the type, then by its class and the bases.
const FlowRule *flowRuleOf(Unit &U, QualType Type);

/// Whether a value of the type is a way to other memory.
bool isReferent(Unit &U, QualType Type);

/// Whether a copy of such an object has elements of its own.
bool copiesElements(Unit &U, QualType Type);

/// The most that can be wrong with an object's memory, or with its members'.
enum class Holdings : uint8_t { None, Views, Copies };
Holdings holdingsOf(Unit &U, QualType Type);

/// Whether the class has the constant that \p Class names as its exception, as
/// an unmanaged View has.
bool isException(Unit &U, QualType Type, const FlowRule &Class);

class Objects {
public:
  explicit Objects(Unit &U) : U(U) {}

  const std::deque<Tracked> &all() const { return All; }
  Tracked &add() { return All.emplace_back(); }
  /// Empty for a type that leads to no memory.
  Part make(QualType Type, bool IsShared, const Guard *Under = nullptr);

  /// A new slot, which holds nothing.
  Slot &addSlot(const ValueDecl *Name, QualType Type, const Guard *Under);
  /// One that is first met here holds something unknown.
  Slot &memberOf(Tracked &Holder, const ValueDecl *Field, QualType Type);
  Tracked &halfOf(Tracked &Pair, Space Side);

  static void retain(Tracked *Object);
  static void lose(Tracked *Object);

private:
  Unit &U;
  std::deque<Tracked> All;
  std::deque<Slot> Slots;
};

} // namespace clang::tidy::gpu::flow
