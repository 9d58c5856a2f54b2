#include "checks/analysis/flow/Conflicts.h"
#include "checks/analysis/flow/Extents.h"
#include "checks/analysis/flow/Recorder.h"

namespace clang::tidy::gpu::flow {

static bool isKnownQueue(const Tracked *Queue) {
  return Queue && Queue->IsCreated && !Queue->IsMany && !Queue->isLost();
}

/// Whether the timeline holds all the work that the event may stand for.
static bool isKnownSignal(const Tracked *Signal) {
  return isKnownQueue(Signal) && !Signal->isExposed() &&
         Signal->Members.empty() && llvm::all_of(Signal->Listed, isKnownSignal);
}

/// Whether the two may be one queue, or ones that wait for each other.
static bool mayBeJoined(const Timeline &Line, const Tracked *One,
                        const Tracked *Other) {
  if (One == Line.DefaultQueue)
    std::swap(One, Other);
  if (Other == Line.DefaultQueue)
    return !isKnownQueue(One) || !One->IsApart;
  return One == Other || !isKnownQueue(One) || !isKnownQueue(Other);
}

/// Whether \p Later may be made to run after \p Earlier.
static bool mayFollow(const Timeline &Line, const Work &Later,
                      const Work &Earlier) {
  SmallVector<const Work *, 8> Pending{&Later};
  llvm::SmallPtrSet<const Work *, 8> Seen;
  while (!Pending.empty()) {
    const Work *Each = Pending.pop_back_val();
    const Tracked *Queue = Each->Queue.Object;
    // What is queued first follows nothing, except in a loop's next pass.
    if (!Seen.insert(Each).second ||
        (Each->Start < Line.Events[Earlier.Start].LoopStart))
      continue;
    if (mayBeJoined(Line, Queue, Earlier.Queue.Object) &&
        !(isKnownQueue(Queue) && Queue->IsUnordered))
      return true;
    auto Signals = Each->After;
    if (Queue)
      Signals.append(Queue->Awaits);
    while (!Signals.empty()) {
      const Tracked *Signal = Signals.pop_back_val();
      if (!isKnownSignal(Signal) ||
          llvm::is_contained(Signal->Signals, &Earlier))
        return true;
      llvm::append_range(Pending, Signal->Signals);
      Signals.append(Signal->Listed);
    }
  }
  return false;
}

static bool maySignal(const Timeline &Line, const Tracked *Signal,
                      const Work &Earlier) {
  return !isKnownSignal(Signal) ||
         llvm::any_of(Signal->Listed,
                      [&](const Tracked *Each) {
                        return maySignal(Line, Each, Earlier);
                      }) ||
         llvm::any_of(Signal->Signals, [&](const Work *Each) {
           return Each == &Earlier || mayFollow(Line, *Each, Earlier);
         });
}

static Bearing bearingOnWork(const Timeline &Line, const Event &E,
                             const Work &Queued) {
  if (E.isUnseen())
    return Bearing::MaySettle;
  const Tracked *Own = Queued.Queue.Object, *Awaited = E.On.Object;
  // Work on the default queue orders all others around it.
  if (E.Does == Event::Kind::Enqueues)
    return isKnownQueue(Own) && !isKnownQueue(E.By->Queue.Object) &&
                   mayBeJoined(Line, E.By->Queue.Object, Own)
               ? Bearing::Settles
               : Bearing::None;
  if (E.Does != Event::Kind::Waits)
    return Bearing::None;
  // What is not seen may have recorded it.
  const bool IsEvent =
      Awaited && (!Awaited->Signals.empty() || Awaited->HasEscaped ||
                  !Awaited->Listed.empty() || !Awaited->Members.empty());
  return (IsEvent ? maySignal(Line, Awaited, Queued)
                  : mayBeJoined(Line, Awaited, Own) ||
                        llvm::any_of(Awaited->Awaits,
                                     [&](const Tracked *Each) {
                                       return maySignal(Line, Each, Queued);
                                     }))
             ? Bearing::Settles
             : Bearing::None;
}

namespace {

class ConflictJudge {
  using Kind = Event::Kind;

public:
  ConflictJudge(Analysis &A, const Timeline &Line, const Tracked &Object)
      : A(A), Line(Line), Object(Object) {}

  void judge(std::vector<Conflict> &Found) {
    const auto Queued = eventsWhere(Line, Object, [&](const Event &E) {
      return E.By && (E.touches(Object) || isHandedOn(E));
    });
    doubtUnseenRelease(!Queued.empty());
    if (Queued.empty())
      return;
    doubtUnknownQueues(Queued);
    doubtSharedScratch(Queued);
    const auto Uses = eventsWhere(Line, Object, [&](const Event &E) {
      return isRelease(E) || isTransfer(E) ||
             (isHostAccess(E) &&
              isReachedLate(*Line.Events[Queued.front()].By)) ||
             (E.By && E.touches(Object) && isKnownQueue(E.By->Queue.Object));
    });
    if (Uses.empty() || !askAbout(A, Line, Uses, {&Object}))
      return;
    IsChunked = llvm::any_of(Queued, [&](unsigned Index) {
      return Line.Events[Index].partOf(Object).Slice;
    });
    std::vector<Meeting> Met;
    for (const unsigned Index : Queued) {
      const Event &Cause = Line.Events[Index];
      findMisuses(A, Line, Object, Cause,
                  {std::max(Uses.back(), Queued.back()),
                   [&](const Event &E) { return bearingOf(E, Cause); },
                   [&](const Meeting &M) { return kindOf(M).has_value(); },
                   [&](const Meeting &M) { return doubtAbout(M); },
                   A.Options.AcrossFiles, Cause.By->Doubt},
                  Met);
    }
    // The earliest use, and for it the latest work.
    llvm::stable_sort(Met, [](const Meeting &X, const Meeting &Y) {
      return std::tuple(X.Depends.isOpen(), X.Use, X.needsNextPass(),
                        Y.Cause->By->Start) <
             std::tuple(Y.Depends.isOpen(), Y.Use, Y.needsNextPass(),
                        X.Cause->By->Start);
    });
    for (const Meeting &Each : Met) {
      Found.push_back({Each, *kindOf(Each)});
      if (Each.Use->Does == Kind::Enqueues)
        Found.back().Use = Each.Cause;
    }
  }

private:
  Space memory() {
    if (Memory == Space::None)
      Memory = memoryOf(A, Object);
    return Memory;
  }

  /// A temporary of a loop over streams that is one of an array, or whose
  /// memory goes where it is not followed.
  void doubtUnseenRelease(bool IsQueued) {
    if (!Object.is(FlowRole::Pooled) || Object.IsReleasedInOrder ||
        Object.Events.empty())
      return;
    const auto *Array =
        Object.IsMany ? dyn_cast_or_null<VarDecl>(Object.Name) : nullptr;
    const bool IsLocalElement = IsQueued && Array && Array->isLocalVarDecl() &&
                                !Array->getType()->isReferenceType();
    const bool IsLetOut = Object.Allocation.isValid() && !Object.IsShared &&
                          (Object.HasEscaped || Object.isLost());
    const Event &First = Line.Events[Object.Events.front()];
    if ((!IsLocalElement && !IsLetOut) ||
        First.LoopStart == Line.indexOf(First))
      return;
    bool MayBeBusy = false, Rotates = false;
    eventsAfter(Line, Line.indexOf(First), Object.Events.back(),
                [&](const Event &E) {
                  MayBeBusy |= E.Does == Kind::Enqueues;
                  Rotates |= E.Does == Kind::Rotates;
                  return E.Does == Kind::Waits || E.Does == Kind::Rotates;
                });
    if (MayBeBusy && Rotates)
      A.Asked.unjudged(Question::Order, First.Loc,
                       "it is not followed whether queued work uses this "
                       "memory when it is released");
  }

  /// Memory from before a loop over streams, which each pass fills and reads.
  void doubtSharedScratch(ArrayRef<unsigned> Queued) {
    if (!Object.is(FlowRole::Pooled) || Object.IsMany || Object.IsOfOnePass)
      return;
    for (const auto [First, Second] : llvm::zip(Queued, Queued.drop_front())) {
      const Event &Fill = Line.Events[First], &Use = Line.Events[Second];
      if (Fill.Does != Kind::Stores || !Use.reads(Object) ||
          Fill.By == Use.By || Fill.LoopStart != Use.LoopStart ||
          Fill.On.Varies)
        continue;
      bool Rotates = false;
      eventsAfter(Line, Second, Second, [&](const Event &E) {
        Rotates |= E.Does == Kind::Rotates;
        return E.Does == Kind::Waits || E.Does == Kind::Rotates;
      });
      if (Rotates && llvm::none_of(Line.eventsOf(Object), [&](const Event &E) {
            return E.Does == Kind::Allocates && E.LoopStart == Fill.LoopStart;
          }))
        A.Asked.unjudged(Question::Order, Fill.Loc,
                         "passes on several streams fill this memory, and may "
                         "meet in it");
      return;
    }
  }

  /// Streams that are made elsewhere may be two, and a queue out of order.
  void doubtUnknownQueues(ArrayRef<unsigned> Queued) {
    for (const auto [First, Second] : llvm::zip(Queued, Queued.drop_front())) {
      const Event &Cause = Line.Events[First], &Use = Line.Events[Second];
      const Part &One = Cause.By->Queue, &Other = Use.By->Queue;
      if (One && Other && Cause.By != Use.By && Cause.writes(Object) &&
          Use.By->After.empty() &&
          llvm::any_of(std::array{One.Object, Other.Object},
                       [&](const Tracked *Each) {
                         return Each != Line.DefaultQueue &&
                                !isKnownQueue(Each);
                       }) &&
          (One.Object != Other.Object || One.Object->IsMany ||
           One.Object->is(FlowRole::UnorderedQueue)) &&
          llvm::none_of(ArrayRef(Line.Events).slice(First, Second - First),
                        [](const Event &E) { return E.Does == Kind::Waits; }))
        A.Asked.unjudged(Question::Order, Use.Loc,
                         "it is not seen how the queues of this work and of "
                         "the work before it are made",
                         Cause.By->Loc);
    }
  }

  /// A copy of pageable memory may be done when its call returns.
  bool isReachedLate(const Work &By) {
    // A block that a kernel reaches is shared, or else the host may never read
    // it.
    return memory() == Space::Both ||
           (By.Kernel && Object.IsOfOnePass && memory() == Space::Unknown) ||
           (!By.Kernel && By.Rule->Side == Space::Host &&
            memory() != Space::Device);
  }

  /// `return {a(i, j, k)};` in a kernel, which needs the memory to be there.
  bool isHandedOn(const Event &E) const {
    return E.Does == Kind::Escapes && Object.is(FlowRole::Pooled);
  }
  bool isHostAccess(const Event &E) const {
    return E.Side == Space::Host && E.touches(Object);
  }
  static bool isTransfer(const Event &E) {
    return E.isByTransfer() && E.Does != Kind::Escapes;
  }
  /// `The_Arena()->free(p)`, which no other owner can put off.
  static bool isReturnToPool(const Event &E) {
    return E.At && E.Rule && E.Rule->Does == FlowRole::Pooled;
  }
  bool isRelease(const Event &E) const {
    return E.is(Kind::Frees, Object) &&
           (isReturnToPool(E) ||
            (Object.is(FlowRole::Pooled)
                 ? Object.Allocation.isValid() && !Object.IsReleasedInOrder &&
                       !Object.isExposed()
             : E.Rule ? E.Rule->Does == FlowRole::Free
                      : !E.At));
  }

  Bearing bearingOf(const Event &E, const Event &Cause) const {
    if (E.is(Kind::Allocates, Object) || E.is(Kind::Frees, Object))
      return Bearing::Voids;
    // A kernel that is asked about has accesses of its own in between.
    if (E.By && E.By != Cause.By && E.touches(Object) &&
        E.writes(Object) >= Cause.writes(Object))
      return Bearing::Repeats;
    return bearingOnWork(Line, E, *Cause.By);
  }

  /// A pool gives the block to the next who asks. On the same queue that does
  /// no harm, unless the host then fills it.
  bool mayBeReusedTooSoon(const Meeting &M) {
    if (isReturnToPool(*M.Use)
            ? M.Use->Rule->Side == Space::Both
            : !Object.is(FlowRole::Pooled) || memory() == Space::Both)
      return true;
    bool Rotates = false, Waits = false;
    const unsigned Freed = Line.indexOf(*M.Use);
    eventsAfter(Line, Freed, Freed, [&](const Event &E) {
      const bool Ends = bearingOnWork(Line, E, *M.Cause->By) != Bearing::None;
      Rotates |= E.Does == Kind::Rotates;
      Waits |= Ends && M.Use->At == nullptr;
      return Ends || E.Does == Kind::Rotates;
    });
    return Rotates && !Waits;
  }

  /// Whether the two surely meet in some element, though each may run over
  /// part of the memory while the other does the rest.
  bool meet(const Meeting &M) const {
    const Part &One = M.Cause->partOf(Object), &Other = M.Use->partOf(Object);
    const bool Moves =
        Other.Varies &&
        !(M.Use->Sweeps && !isUnder(M.Cause->Under, M.Use->Under));
    return !(M.sharesLoop() && (One.Varies || (Moves && M.needsNextPass()))) &&
           !M.Cause->SkipsSome && !M.Use->SkipsSome &&
           (!One.Slice || One.Slice == Other.Slice) &&
           overlap(*M.Cause, One.Slice, *M.Use, Other.Slice);
  }

  /// A library's own stream waits for the default one, and for no other.
  static bool mayWaitFor(const Event &Transfer, const Work &Earlier) {
    return Transfer.Rule->HasOwnQueue && !isKnownQueue(Earlier.Queue.Object) &&
           !(Earlier.Rule && Earlier.Rule->HasOwnQueue);
  }

  /// Whether a pointer starts at the component that is written, for whichever
  /// cells: `fab.dataPtr(n)` at `a(i, j, k, n)`, and `dataPtr()` at `a(i, j,
  /// k)`.
  bool startsAtWrittenComponent(const Expr *Slice, const Event &Write) const {
    constexpr size_t WithComponent = 4;
    const auto *Pointer = dyn_cast_or_null<CXXMemberCallExpr>(Slice);
    if (Write.partOf(Object).Slice ||
        (Slice && (!Pointer || Pointer->getNumArgs() != 1)))
      return false;
    const std::optional<int64_t> Taken =
        Pointer ? constantIndex(Pointer->getArg(0), A.U.Context) : 0;
    const auto *Element = dyn_cast_or_null<CXXOperatorCallExpr>(Write.At);
    if (!Element || Write.Indices.size() != WithComponent)
      return Taken == 0;
    const Expr *Written = Element->getArg(WithComponent);
    const VarDecl *Named = variableOf(Written);
    if (!Named)
      return Taken && Taken == constantIndex(Written, A.U.Context);
    // A launch over components starts at the first.
    return (Pointer && Named == variableOf(Pointer->getArg(0))) ||
           (Taken == 0 && Write.By->Kernel && Write.By->Kernel->Function &&
            llvm::is_contained(Write.By->Kernel->Function->parameters(),
                               Named));
  }

  bool racesWithTransfer(const Meeting &M) {
    const Event &Cause = *M.Cause;
    const Part &One = Cause.partOf(Object), &Other = M.Use->partOf(Object);
    if (memory() == Space::Host || mayWaitFor(*M.Use, *Cause.By) ||
        (!Cause.By->Kernel && memory() == Space::Unknown))
      return false;
    if (M.Use->Rule->HasOwnQueue)
      return Cause.writes(Object) && !M.needsNextPass() && !Object.IsMany &&
             startsAtWrittenComponent(Other.Slice, Cause);
    // A halo is received while a kernel reads the interior.
    if (!Cause.writes(Object) || M.Use->writes(Object))
      return meet(M) && !Other.Slice && !Cause.IsShifted &&
             Cause.Indices.size() <= 1;
    // A buffer is packed in order to be sent, whichever part that is.
    return meet(M) || (!M.needsNextPass() && Cause.Does != Kind::Updates &&
                       (!One.Slice || One.Varies || Object.IsMany) &&
                       (!Cause.SkipsSome || !Other.Slice) &&
                       llvm::all_of(Line.eventsOf(Object), [&](const Event &E) {
                         return !E.By || E.By->Start > Cause.By->Start ||
                                !E.reads(Object);
                       }));
  }

  /// `u(0, j)` and `u(n - 2, j)` lie at opposite ends.
  static bool mayBeOtherSlabs(const Event &One, const Event &Other) {
    return (One.IsShifted || Other.IsShifted) &&
           llvm::any_of(llvm::zip(One.Indices, Other.Indices),
                        [](const auto &Pair) {
                          return std::get<0>(Pair).isConstant() !=
                                 std::get<1>(Pair).isConstant();
                        });
  }

  /// Work on two queues often shares an array out between them.
  bool racesWithOtherWork(const Meeting &M) const {
    const Event &Cause = *M.Cause, &Use = *M.Use;
    if (Use.By == Cause.By || IsChunked || Object.IsMany || !meet(M) ||
        mayFollow(Line, *Use.By, *Cause.By))
      return false;
    if (Cause.IsPerThread && Use.IsPerThread)
      return true;
    if (Use.By->Kernel && Cause.By->Kernel)
      return Use.By->Kernel != Cause.By->Kernel &&
             !mayBeOtherSlabs(Cause, Use) && Cause.Does == Kind::Stores &&
             !Cause.IsShifted && Use.reads(Object);
    return Cause.writes(Object) != Use.writes(Object) || Use.reads(Object);
  }

  /// A loop queues the kernel again, where nothing keeps its runs in order.
  bool racesWithNextRun(const Event &Cause) const {
    return Cause.IsPerThread && Cause.Does == Kind::Updates &&
           !Cause.On.Varies && !Object.IsMany &&
           !mayFollow(Line, *Cause.By, *Cause.By);
  }

  /// After `a(i, j, k, 0)`: `fab.dataPtr(1)` or `fab(cell, 1)`.
  bool mayBeOtherComponent(const Event &Cause, const Event &Use) const {
    const Expr *Slice = Use.partOf(Object).Slice;
    return Object.IsOfOnePass &&
           (isTransfer(Use)
                ? Slice && !startsAtWrittenComponent(Slice, Cause)
                : Use.Indices.size() != Cause.Indices.size() &&
                      Use.Indices.size() > 1 && Use.Indices.back().Low != 0);
  }

  std::optional<Conflict::Kind> kindOf(const Meeting &M) {
    const Event &Cause = *M.Cause, &Use = *M.Use;
    if (Line.indexOf(Use) == Cause.By->Start && racesWithNextRun(Cause))
      return Conflict::Kind::OtherQueue;
    if (isRelease(Use))
      return (Use.By ? !mayFollow(Line, *Use.By, *Cause.By)
                     : mayBeReusedTooSoon(M))
                 ? std::optional(Conflict::Kind::Release)
                 : std::nullopt;
    const bool MayWrite = Cause.mayWrite(Object);
    if (!Cause.touches(Object) || !Use.touches(Object) ||
        (!MayWrite && !Use.writes(Object)))
      return std::nullopt;
    if (mayBeOtherComponent(Cause, Use))
      return std::nullopt;
    if (isTransfer(Use) && racesWithTransfer(M))
      return Conflict::Kind::Transfer;
    if (isHostAccess(Use) && isReachedLate(*Cause.By) && meet(M) &&
        !Object.IsMany && isWithinWork(A.U, M))
      return MayWrite || Cause.By->Kernel ? Conflict::Kind::HostAccess
                                          : Conflict::Kind::Refill;
    if (Use.By && racesWithOtherWork(M))
      return Conflict::Kind::OtherQueue;
    return std::nullopt;
  }

  const char *doubtAbout(const Meeting &M) {
    const Event &Cause = *M.Cause, &Use = *M.Use;
    if (!Use.touches(Object) || Use.By == Cause.By ||
        (!Cause.mayWrite(Object) && !Use.writes(Object)) ||
        areApart(Cause, Cause.partOf(Object).Slice, Use,
                 Use.partOf(Object).Slice))
      return nullptr;
    if (isTransfer(Use) && mayWaitFor(Use, *Cause.By))
      return "it waits for the work before it only if that is in the default "
             "stream";
    if (isTransfer(Use) && !Cause.By->Kernel && memory() == Space::Unknown)
      return "it is not known whether the copy before it is of pinned memory";
    if (isTransfer(Use) ? memory() != Space::Host
        : Use.By        ? !mayFollow(Line, *Use.By, *Cause.By)
                        : isHostAccess(Use) && isReachedLate(*Cause.By))
      return MayBeOtherElements;
    return Use.By && !llvm::all_of(Use.By->After, isKnownSignal) &&
                   isKnownQueue(Use.By->Queue.Object) &&
                   Use.By->Queue.Object->IsUnordered
               ? "it is not followed which events this work waits for"
               : nullptr;
  }

  Analysis &A;
  const Timeline &Line;
  const Tracked &Object;
  Space Memory = Space::None;
  bool IsChunked = false;
};

/// The wait that an earlier use lacks mends the release too.
void dropReleasesAfterMisuse(std::vector<Conflict> &All) {
  llvm::DenseMap<const Work *, const Event *> FirstMisuse;
  for (const Conflict &Each : All)
    if (Each.Is != Conflict::Kind::Release && !Each.Depends.isOpen()) {
      const Event *&First = FirstMisuse[Each.Cause->By];
      First = First ? std::min(First, Each.Use) : Each.Use;
    }
  llvm::erase_if(All, [&](const Conflict &Each) {
    const Event *First = FirstMisuse.lookup(Each.Cause->By);
    return Each.Is == Conflict::Kind::Release && First && First < Each.Use;
  });
}

} // namespace

ArrayRef<Conflict> conflictsOf(Analysis &A) {
  return A.U.once([&] {
    std::vector<Conflict> All;
    for (const Timeline &Line : timelinesOf(A))
      for (const Tracked &Object : Line.Things.all())
        ConflictJudge(A, Line, Object).judge(All);
    dropReleasesAfterMisuse(All);
    dropRepeats(All);
    return All;
  });
}

} // namespace clang::tidy::gpu::flow
