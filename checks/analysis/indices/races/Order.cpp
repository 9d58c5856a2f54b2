// A barrier on any path between two events counts, whatever its conditions.
#include "checks/analysis/indices/races/Order.h"

namespace clang::tidy::gpu::indices {

Order::Order(Algebra &Math, const Trace &Of, TwoThreads &Both)
    : Math(Math), Of(Of), Both(Both) {
  for (const auto [Position, Each] : llvm::enumerate(Of.Events))
    if (!Each.isAccess())
      Positions[Each.Is].push_back(Position);
}

const Event *Order::firstOf(Event::Kind Is, size_t Begin, size_t End) const {
  const auto All = Positions.find(Is);
  if (All == Positions.end())
    return nullptr;
  const auto Found = llvm::lower_bound(All->second, Begin);
  return Found != All->second.end() && *Found < End ? &Of.Events[*Found]
                                                    : nullptr;
}

const Event *Order::strongestOf(size_t Begin, size_t End) const {
  for (const Event::Kind Is : {Event::Kind::Barrier, Event::Kind::Opaque,
                               Event::Kind::Lock, Event::Kind::WarpBarrier})
    if (const Event *Found = firstOf(Is, Begin, End))
      return Found;
  return nullptr;
}

static bool isBarrier(const Event *Sync) {
  return Sync && Sync->Is == Event::Kind::Barrier;
}

static const Scope *commonScope(const Scope *A, const Scope *B) {
  for (; A; A = A->Outer)
    for (const Scope *Other = B; Other; Other = Other->Outer)
      if (A == Other)
        return A;
  return nullptr;
}

/// Of the loops with a barrier, the earlier thread is in the last iteration of
/// those that it leaves, and the later in the first of those that it enters.
/// Both are in the same iteration of those from \p Common outwards.
bool Order::demandEnds(Overlap &Way, const Scope *Common) {
  const auto Syncs = [&](const Scope *Loop) {
    return strongestOf(Loop->Begin, Loop->End) && Loop->Taken != 0;
  };
  for (const Scope *Left = Way.Earlier->Within; Left != Common;
       Left = Left->Outer) {
    if (!Syncs(Left))
      continue;
    const AtomId Id = *Left->Index.atom();
    const std::optional<Term> &Last = Left->Taken.factorOut(Id).first == 1
                                          ? Math[Id].Greatest
                                          : Math[Id].Least;
    if (!Last || Left->IsSpread || Math.mentions(*Last, Atom::Kind::Data))
      return false;
    Way.Zeros.push_back(Both.first(Left->Index - *Last));
  }
  for (const Scope *Entered = Way.Later->Within; Entered != Common;
       Entered = Entered->Outer)
    if (Syncs(Entered))
      Way.Zeros.push_back(Both.second(Entered->Taken));
  for (; Common; Common = Common->Outer)
    if (Syncs(Common))
      Way.Zeros.push_back(Both.first(Common->Taken) + (Common == Way.Repeated) -
                          Both.second(Common->Taken));
  return true;
}

SmallVector<Overlap, 1> Order::overlapsOf(size_t A, size_t B) {
  const Event &First = Of.Events[A];
  const Event &Second = Of.Events[B];
  const Scope *Common = commonScope(First.Within, Second.Within);
  SmallVector<Overlap, 1> Found;
  if (Overlap Way{&First, &Second, {}, nullptr, strongestOf(A, B)};
      !isBarrier(Way.Between) && demandEnds(Way, Common))
    Found.push_back(std::move(Way));
  for (const Scope *Loop = Common; Loop; Loop = Loop->Outer) {
    if (Loop->IsSpread || !strongestOf(Loop->Begin, Loop->End))
      continue;
    const Event *After = strongestOf(B, Loop->End);
    const Event *Before = strongestOf(Loop->Begin, A);
    const bool IsWeak = !After || After->Is == Event::Kind::WarpBarrier;
    if (Overlap Way{
            &Second, &First, {}, Loop, IsWeak && Before ? Before : After};
        !isBarrier(After) && !isBarrier(Before) && demandEnds(Way, Loop))
      Found.push_back(std::move(Way));
  }
  return Found;
}

} // namespace clang::tidy::gpu::indices
