#include "checks/use-after-free/Lifetimes.h"

namespace clang::tidy::gpu {

/// An owner that dies may have handed its memory on.
static bool endsMemory(const flow::Event &E, const flow::Tracked &Object) {
  return E.is(flow::Event::Kind::Frees, Object) &&
         (!E.Rule || E.Rule != Object.Class ||
          (!Object.IsReleasedInOrder && !Object.isExposed()));
}

static void addDanglingWork(Analysis &A, const flow::Timeline &Line,
                            const flow::Tracked &Object,
                            std::vector<flow::Meeting> &Found) {
  const auto Ends = eventsWhere(Line, Object, [&](const flow::Event &E) {
    return endsMemory(E, Object);
  });
  const auto IsUse = [&](const flow::Event &E) {
    return E.touches(Object) && (E.By || E.Side == Space::Device);
  };
  if (Ends.empty() || Object.IsMany)
    return;
  SmallVector<unsigned> Uses = eventsWhere(Line, Object, IsUse);
  llvm::erase_if(Uses, [&](unsigned Index) {
    return Index < Line.Events[Ends.front()].LoopStart;
  });
  if (Uses.empty() || !askAbout(A, Line, Uses, {&Object}))
    return;
  const auto BearingOf = [&](const flow::Event &E) {
    if (E.is(flow::Event::Kind::Allocates, Object))
      return flow::Bearing::Voids;
    return E.exposes(Object) && (Object.IsShared || Object.Class)
               ? flow::Bearing::MaySettle
               : flow::Bearing::None;
  };
  // In a loop's next pass, a name may mean other memory, unless it has had
  // this since before the loop.
  const auto IsMisuse = [&](const flow::Meeting &M) {
    return IsUse(*M.Use) &&
           (!M.needsNextPass() || (Line.Events[Object.Events.front()].Does ==
                                       flow::Event::Kind::Allocates &&
                                   Object.Events.front() < M.Cause->LoopStart));
  };
  for (const unsigned Index : Ends)
    findMisuses(A, Line, Object, Line.Events[Index],
                {std::max(Uses.back(), Index), BearingOf, IsMisuse}, Found);
}

std::vector<flow::Meeting> findDanglingWork(Analysis &A) {
  std::vector<flow::Meeting> Found;
  for (const flow::Timeline &Line : flow::timelinesOf(A))
    for (const flow::Tracked &Object : Line.Things.all())
      addDanglingWork(A, Line, Object, Found);
  flow::dropRepeats(Found);
  return Found;
}

/// Some versions of a library empty a view that is moved from.
static bool isMovedFrom(Unit &U, const flow::Tracked &Object) {
  return Object.Name && llvm::any_of(U.Code.usesOf(Object.Name), [&](Site At) {
           const auto *User =
               dyn_cast_or_null<Expr>(U.Code.parentOf(At.Node, *At.In));
           return User && User->isXValue();
         });
}

/// By `list.clear()`, or `list[0] = {}`.
static bool mayLeaveItsList(const flow::Tracked &Object) {
  const flow::Tracked *List = Object.Holder;
  if (!List || !List->View)
    return false;
  const flow::Slot *Elements = List->Members.lookup(nullptr);
  const flow::Tracked *Any = Elements ? Elements->Held.Object : nullptr;
  return List->HasEscaped || (Any && (Any->IsLost || Any->HasEscaped));
}

/// Whether it still has memory of that library when it dies, unless a move has
/// emptied it.
static bool holdsMemoryOf(const flow::Timeline &Line,
                          const flow::Tracked &Object,
                          const Description *Library, unsigned Shutdown) {
  // What is not seen may empty an object that it is given, but not a variable
  // of which it gets a copy.
  const bool MayBeEmptied =
      Object.isLost() || Object.IsShared || mayLeaveItsList(Object) ||
      (Object.HasEscaped && (!Object.is(FlowRole::Counted) ||
                             !isa_and_nonnull<VarDecl>(Object.Name)));
  // `fab.clear()`
  bool IsCleared = false;
  for (const flow::Event &E : Line.eventsOf(Object))
    if (Line.indexOf(E) < Shutdown && E.At)
      IsCleared = E.Does == flow::Event::Kind::Frees ||
                  (IsCleared && E.Does != flow::Event::Kind::Allocates);
  return !MayBeEmptied && !IsCleared && Library &&
         llvm::is_contained(llvm::make_pointer_range(Library->Flow),
                            Object.Class) &&
         llvm::any_of(Line.eventsOf(Object), [&](const flow::Event &E) {
           const auto *Made = dyn_cast_or_null<CXXConstructExpr>(E.At);
           return E.Does == flow::Event::Kind::Allocates &&
                  Line.indexOf(E) < Shutdown &&
                  !(Made && Made->getConstructor()->isDefaultConstructor() &&
                    Made->getNumArgs() == 0);
         });
}

std::vector<flow::Meeting> findLateReleases(Analysis &A) {
  using Kind = flow::Event::Kind;
  std::vector<flow::Meeting> Found;
  for (const flow::Timeline &Line : flow::timelinesOf(A))
    for (const flow::Event &Shutdown : Line.Events) {
      if (Shutdown.Does != Kind::Finalizes)
        continue;
      const Description *Library =
          A.U.Name.of(Shutdown.Callee->named()).Library;
      const auto BearingOf = [](const flow::Event &E) {
        return E.Does == Kind::Finalizes ? flow::Bearing::Voids
                                         : flow::Bearing::None;
      };
      const auto IsLate = [&](const flow::Meeting &M) {
        const flow::Tracked *Owner = M.Use->On.Object;
        return M.Use->Does == Kind::Frees && !M.needsNextPass() &&
               holdsMemoryOf(Line, *Owner, Library, Line.indexOf(Shutdown)) &&
               askAbout(A, Line, Line.indexOf(*M.Use), {Owner});
      };
      const auto IsMisuse = [&](const flow::Meeting &M) {
        return IsLate(M) && !isMovedFrom(A.U, *M.Use->On.Object);
      };
      const auto DoubtAbout = [&](const flow::Meeting &M) {
        return IsLate(M) ? "a move may have emptied it" : nullptr;
      };
      findMisuses(
          A, Line, *Line.DefaultQueue, Shutdown,
          {unsigned(Line.Events.size()), BearingOf, IsMisuse, DoubtAbout},
          Found);
    }
  for (flow::Meeting &Each : Found)
    Each.Object = Each.Use->On.Object;
  return Found;
}

} // namespace clang::tidy::gpu
