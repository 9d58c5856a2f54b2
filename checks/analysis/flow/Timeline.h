// What a function does to memory and to the device's queues, in the order of
// its control flow, with its helpers and kernels spliced in.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/analysis/flow/Objects.h"

namespace clang::tidy::gpu::flow {

/// One arm of a branch, or a loop.
struct Guard {
  const Stmt *Branch;
  /// Null for a loop.
  const Expr *Condition;
  unsigned Arm;
  const Routine *In;
  Space Side;
  const Guard *Outer;
  /// A loop that may leave out the first elements: `for (i = half; ...)`.
  bool StartsLate = false;

  bool isLoop() const { return !Condition; }
};

/// Whether \p Inner is \p Outer or lies in it. Null is the whole function.
inline bool isUnder(const Guard *Inner, const Guard *Outer) {
  while (Inner && Inner != Outer)
    Inner = Inner->Outer;
  return Inner == Outer;
}

/// Whether it lies in loops and kernels alone, and in no branch of the host.
inline bool isUnconditional(const Guard *Under) {
  while (Under && (Under->isLoop() || Under->Side != Space::Host))
    Under = Under->Outer;
  return !Under;
}

/// A kernel or a copy that is put on a queue, or a mark for an event.
struct Work {
  SourceLocation Loc;
  const FlowRule *Rule;
  /// Empty if nothing is known of it.
  Part Queue;
  /// Its position among the events.
  unsigned Start;
  /// Null for a copy, and for a library's own kernel.
  const Routine *Kernel = nullptr;
  /// The events that it waits for; null is one that is not known.
  SmallVector<const Tracked *, 1> After;
  /// Of a copy: the arguments that are its target and its source.
  std::optional<unsigned> To, From;
  /// Why it may be done when its call returns, or null.
  const char *Doubt = nullptr;

  bool computes() const {
    return Kernel || (Rule && (Rule->Does == FlowRole::Operate ||
                               Rule->Does == FlowRole::MayEnqueue));
  }
};

/// One run of a routine.
struct Frame {
  const Routine *In;
  const Frame *Caller = nullptr;
  /// The expression in the caller that leads here; null for a loop macro.
  const Expr *Entry = nullptr;
  Part This;
  Space Side = Space::Host;
  const Work *By = nullptr;
  /// Its kernel does not start at the first index.
  bool SkipsSome = false;
};

/// The values that an index can have, as far as constants tell.
struct IndexRange {
  int64_t Low = std::numeric_limits<int64_t>::min();
  int64_t High = std::numeric_limits<int64_t>::max();

  bool isConstant() const { return Low == High; }
  bool isZero() const { return isConstant() && Low == 0; }
  bool meets(const IndexRange &Other) const {
    return Low <= Other.High && Other.Low <= High;
  }
};

struct Event {
  enum class Kind : uint8_t {
    /// It only joins others.
    None,
    Allocates,
    MakesMirror,
    Reads,
    Stores,
    /// Reads and stores.
    Updates,
    MayStore,
    /// Of all elements: from Source or, without one, from elsewhere.
    Copies,
    /// The half of a pair is declared the newer one.
    Marks,
    /// The half is brought up to date, if the other is marked.
    Syncs,
    Frees,
    /// For the queue or event, or if that is empty for all.
    Waits,
    Enqueues,
    /// Later work goes to another queue.
    Rotates,
    Finalizes,
    /// A function of another file is about to get it, and has returned.
    Lends,
    GetsBack,
    /// Code that is not seen gets hold of it.
    Escapes,
    /// A library's code runs, of which it is not known whether it waits.
    MayWait,
    /// Code that is not seen runs, and may also touch whatever is shared.
    Unseen,
    /// A GPU build has other code here, which may also touch any local.
    Hidden,
  };

  Kind Does = Kind::None;
  Part On;
  Part Source;
  /// Null where no expression does it, as at the end of a scope.
  const Expr *At = nullptr;
  SourceLocation Loc;
  const Frame *Run = nullptr;
  const Guard *Under = nullptr;
  /// The call that does it, and what the descriptions say of that.
  const Call *Callee = nullptr;
  const FlowRule *Rule = nullptr;

  /// Of that function: see Elsewhere::Index.
  unsigned Port = 0;

  /// The alias through which a half of its base is written.
  const Tracked *Through = nullptr;

  /// Where an element is accessed from; None where a library does it.
  Space Side = Space::None;
  /// The queued work that it is part of.
  const Work *By = nullptr;
  SmallVector<IndexRange, 2> Indices;
  /// The fields of the element.
  Path Fields;
  /// Its kernel or loop does not start at the first index.
  bool SkipsSome = false;
  /// An index is computed, as `i + 1` is.
  bool IsShifted = false;
  /// Its loop takes it from the first element on: `for (i = 0; ...) a[i]`.
  bool Sweeps = false;
  /// Each thread of its kernel takes the element of its own index, and not by
  /// an atomic.
  bool IsPerThread = false;
  bool StoresZero = false;
  /// When the data of a receive is there: at a later event, or at a wait that
  /// is not seen.
  enum class Arrival : uint8_t { Now, Later, Unseen } Arrives = Arrival::Now;
  /// The number that it stores, or that a copy fills its target with.
  const Expr *Filler = nullptr;
  /// A pair's new memory is known to be valid on the host.
  bool StartsOnHost = false;

  /// The start of the outermost loop around it, or its own position.
  unsigned LoopStart = 0;
  SmallVector<unsigned, 2> Next;

  bool is(Kind Wanted, const Tracked &Object) const {
    return Does == Wanted && On.Object == &Object;
  }
  bool reads(const Tracked &Object) const {
    return Source.Object == &Object || is(Kind::Reads, Object) ||
           is(Kind::Updates, Object);
  }
  bool writes(const Tracked &Object) const {
    return is(Kind::Stores, Object) || is(Kind::Updates, Object) ||
           is(Kind::Copies, Object);
  }
  bool mayWrite(const Tracked &Object) const {
    return writes(Object) || is(Kind::MayStore, Object);
  }
  bool touches(const Tracked &Object) const {
    return reads(Object) || mayWrite(Object);
  }
  bool letsEscape(const Tracked &Object) const {
    return Does == Kind::Hidden ||
           (Does == Kind::Escapes && Object.isWithin(*On.Object));
  }
  /// Whether code that is not seen may do anything to the object.
  bool exposes(const Tracked &Object) const {
    return letsEscape(Object) || (Does == Kind::Unseen && Object.isExposed());
  }
  /// It is by MPI or the like, which does not wait for the device.
  bool isByTransfer() const {
    return Rule &&
           (Rule->Does == FlowRole::Transfer || Rule->Does == FlowRole::Start);
  }
  /// It is the wait by which a receive's data has arrived.
  bool completesTransfer() const {
    return Rule && Rule->Does == FlowRole::Complete;
  }
  bool isUnseen() const { return Does >= Kind::MayWait; }
  const Part &partOf(const Tracked &Object) const {
    return On.Object == &Object ? On : Source;
  }

  const Routine &root() const;
  /// The expression in the text of the timeline's own routine that leads here,
  /// or null.
  const Expr *anchor() const;
  /// Its own place if that is in the timeline's routine, else its anchor's.
  SourceLocation place() const;
};

struct MirrorPair {
  Part View;
  const Tracked *Mirror;
  const Call *Maker;
  const Expr *ViewArgument;
};

struct Timeline {
  Timeline(Unit &U, const Routine &Root) : Root(Root), Things(U) {}

  unsigned indexOf(const Event &E) const { return &E - Events.data(); }
  auto eventsOf(const Tracked &Object) const {
    return llvm::map_range(
        Object.Events,
        [this](unsigned Index) -> const Event & { return Events[Index]; });
  }

  /// Null if the function never returns.
  const Event *exit() const { return Returns ? &Events.back() : nullptr; }

  const Routine &Root;
  Objects Things;
  Part This;
  /// What callers give it, by Elsewhere::Index.
  SmallVector<std::pair<unsigned, const Tracked *>, 2> Ports;
  bool Returns = false;
  /// The queue of work that names none.
  Tracked *DefaultQueue = nullptr;
  /// In the order of the text. The first is the function's entry.
  std::vector<Event> Events;
  /// The positions of the events of these two kinds.
  std::vector<unsigned> Unseen, Hidden;
  std::vector<MirrorPair> Mirrors;
  /// The spliced routines of which a GPU build compiles more.
  llvm::SmallPtrSet<const Routine *, 2> WithHiddenCode;
  std::deque<Frame> Frames;
  std::deque<Guard> Guards;
  std::deque<Work> Works;
};

/// One for each function that can show a bug of order, callees first. They are
/// made once, for all checks.
const std::deque<Timeline> &timelinesOf(Analysis &A);

/// Which side can reach the object's elements.
Space memoryOf(Analysis &A, const Tracked &Object);

/// The method that the pair's library has for that.
StringRef methodFor(const Tracked &Pair, FlowRole Role, Space Side);

/// Not so for a DualView in host or managed memory.
bool hasSeparateHalves(Analysis &A, const Tracked &Pair);

} // namespace clang::tidy::gpu::flow
