#include "checks/stale-mirror/Staleness.h"
#include "checks/fixes/ConstUse.h"

namespace clang::tidy::gpu {
namespace {

CallRule::Mirror kindOfMirror(Unit &U, const flow::MirrorPair &Pair) {
  return U.Name.of(Pair.Maker->named()).Rule->Mirrors;
}

/// "Old" is the one of the pair that may be stale, and "New" the other.
class StalenessJudge {
  using Event = flow::Event;
  using Kind = Event::Kind;
  using Tracked = flow::Tracked;

public:
  StalenessJudge(Analysis &A, const flow::Timeline &Line,
                 const flow::MirrorPair &Pair, bool OfMirror)
      : A(A), Line(Line), Pair(Pair), Mirror(*Pair.Mirror),
        Old(OfMirror ? Mirror : *Pair.View.Object),
        New(OfMirror ? *Pair.View.Object : Mirror) {}

  std::vector<flow::Meeting> judge() {
    const auto Reads = where(Old, [&](const Event &E) { return E.reads(Old); });
    if (Reads.empty() || !flow::askAbout(A, Line, Reads, {&Old, &New}))
      return {};
    Horizon = Reads.back();
    survey();
    std::vector<flow::Meeting> Found;
    for (const Tracked *Object : {&New, &Old})
      for (const Event &Cause : Line.eventsOf(*Object))
        if (const bool IsSure = makesNewer(Cause);
            IsSure || mayMakeNewer(Cause))
          findMisuses(
              A, Line, Old, Cause,
              {Horizon, [&](const Event &E) { return bearingOf(E, Cause); },
               [&](const flow::Meeting &M) { return isMisuse(M); },
               [&](const flow::Meeting &M) { return doubtAbout(M); }, false,
               IsSure ? doubtAboutWrite(A.U, Line, Cause, Old)
                      : flow::MayNotWrite},
              Found);
    // A write says more than that the mirror was never filled.
    llvm::stable_sort(
        Found, [](const flow::Meeting &X, const flow::Meeting &Y) {
          return std::pair(X.Cause->Does == Kind::MakesMirror, X.Use) <
                 std::pair(Y.Cause->Does == Kind::MakesMirror, Y.Use);
        });
    return Found;
  }

private:
  SmallVector<unsigned> where(const Tracked &Of, flow::EventTest Holds) const {
    return eventsWhere(Line, Of, Holds);
  }
  llvm::DenseSet<unsigned> after(ArrayRef<unsigned> Starts,
                                 flow::EventTest Stops = nullptr) const {
    return eventsAfter(
        Line, Starts,
        New.Events.empty() ? Horizon : std::max(Horizon, New.Events.back()),
        Stops);
  }
  bool isIn(const llvm::DenseSet<unsigned> &Set, const Event &E) const {
    return Set.contains(Line.indexOf(E));
  }

  /// What the questions about each cause and use have in common.
  void survey() {
    for (const Event &E : Line.eventsOf(Old)) {
      HasOwnCopy |= isOwnCopy(E);
      if (isCopyOf(E, Old) && !isOwnCopy(E))
        Thirds.insert(E.On.Object);
    }
    const auto IsMirrorRead = [&](const Event &E) {
      return E.reads(Mirror) && !E.writes(Mirror);
    };
    IsMirrorEverRead = !where(Mirror, IsMirrorRead).empty();
    AfterMirrorRead = after(where(Mirror, IsMirrorRead));
    if (!Mirror.IsShared)
      AfterEscape = after(
          where(Mirror, [&](const Event &E) { return E.letsEscape(Mirror); }));
    SmallVector<unsigned> Values;
    for (const Tracked *Each : {&Old, &New})
      Values.append(where(*Each, [&](const Event &E) {
        return E.writes(*Each) && !E.StoresZero &&
               (!isOwnCopy(E) || E.Source.Object->IsShared);
      }));
    AfterValues = after(Values);
    Unsynced = after(
        where(Old,
              [&](const Event &E) { return E.writes(Old) && !isOwnCopy(E); }),
        [&](const Event &E) { return isOwnCopy(E); });
    SmallVector<unsigned> Fills =
        where(Old, [&](const Event &E) { return mayWrite(E, Old); });
    Fills.append(Line.Hidden.begin(), Line.Hidden.end());
    AfterFill = after(Fills);
  }

  static bool mayWrite(const Event &E, const Tracked &Object) {
    return E.mayWrite(Object) || E.letsEscape(Object);
  }
  static bool isCopyOf(const Event &E, const Tracked &Object) {
    return E.Does == Kind::Copies &&
           (E.On.Object == &Object || E.Source.Object == &Object);
  }
  bool isOwnCopy(const Event &E) const {
    return isCopyOf(E, Old) && isCopyOf(E, New);
  }

  /// Whether the old one is as its users want it after this.
  bool refreshes(const Event &E) const {
    if (isOwnCopy(E) || (E.writes(Old) && E.Does != Kind::Updates))
      return true;
    // A shared mirror has other names, and other code keeps it up to date.
    if (Mirror.IsShared)
      return isCopyOf(E, Old) || (isCopyOf(E, New) && !E.Filler);
    // The mirror is borrowed as a buffer for another view.
    return &New == &Mirror && HasOwnCopy && isCopyOf(E, Mirror);
  }

  flow::Bearing bearingOf(const Event &E, const Event &Cause) const {
    if (E.is(Kind::Allocates, *Pair.View.Object))
      return flow::Bearing::Voids;
    if (refreshes(E) || (Cause.Does == Kind::MakesMirror && E.writes(Old)))
      return flow::Bearing::Settles;
    if (E.letsEscape(New) || E.letsEscape(Old) || E.is(Kind::MayStore, Old) ||
        (E.Does == Kind::Unseen && Mirror.IsShared))
      return flow::Bearing::MaySettle;
    return E.writes(New) ? flow::Bearing::Repeats : flow::Bearing::None;
  }

  bool makesNewer(const Event &E) const {
    if (isIn(AfterEscape, E) || E.Arrives == Event::Arrival::Later)
      return false;
    if (E.Does == Kind::MakesMirror)
      return E.On.Object == &Old && &Old == &Mirror && isFilledElsewhere(E);
    // Both may get the same data from a third, or through it; and both start
    // as zeros.
    return E.writes(New) && !refreshes(E) &&
           !(E.Does == Kind::Copies &&
             (Thirds.contains(&Old) || Thirds.contains(E.Source.Object))) &&
           !(E.StoresZero && !isIn(AfterValues, E)) && !isComputedApart(E);
  }

  /// `smooth(view)`, whose body is not seen.
  bool mayMakeNewer(const Event &E) const {
    return E.is(Kind::Escapes, New) || E.is(Kind::MayStore, New);
  }

  bool isFilledElsewhere(const Event &Made) const {
    return New.Allocation.isInvalid() ||
           isIn(after(where(New,
                            [&](const Event &E) { return E.letsEscape(New); })),
                Made);
  }

  /// Each is filled and read on its own, as a result and its reference are.
  bool isComputedApart(const Event &Write) const {
    if (!isIn(Unsynced, Write))
      return false;
    bool IsRead = false;
    after(Line.indexOf(Write), [&](const Event &E) {
      IsRead |= E.reads(New) && !isOwnCopy(E) && !E.writes(New);
      return IsRead || isOwnCopy(E);
    });
    return IsRead;
  }

  /// `mirror(i) *= 2`, which nobody would do to zeros.
  bool scales(const Event &Update) const {
    const auto *Assignment = dyn_cast_or_null<CompoundAssignOperator>(
        Update.At ? userOf(A.U, {Update.At, Update.Run->In}) : nullptr);
    return Assignment && llvm::is_contained({BO_MulAssign, BO_DivAssign},
                                            Assignment->getOpcode());
  }

  bool isMisuse(const flow::Meeting &M) const {
    const Event &Use = *M.Use;
    if (!Use.reads(Old))
      return false;
    // Adding to a new mirror counts on its zeros, and the view may be new too.
    // A pointer to it may be kept until it is filled.
    if (M.Cause->Does == Kind::MakesMirror)
      return (Use.Does != Kind::Updates || scales(Use)) && !refreshes(Use) &&
             (Use.Side != Space::None || Use.Rule || !HasOwnCopy);
    if (!overlap(*M.Cause, sliceOf(*M.Cause, New), Use, sliceOf(Use, Old)))
      return false;
    const bool WasNeverFilled = !Old.IsShared && !isIn(AfterFill, Use);
    if (isOwnCopy(Use))
      return WasNeverFilled && !(&New == &Mirror && isIn(AfterMirrorRead, Use));
    if (refreshes(Use))
      return false;
    // A mirror that no build shares may be meant as a snapshot.
    if (kindOfMirror(A.U, Pair) != CallRule::Mirror::Separate)
      return true;
    return &Old == &Mirror ? Use.Does != Kind::Updates && WasNeverFilled
                           : !IsMirrorEverRead;
  }

  const char *doubtAbout(const flow::Meeting &M) const {
    const Event &Cause = *M.Cause, &Use = *M.Use;
    if (!Use.reads(Old) ||
        kindOfMirror(A.U, Pair) == CallRule::Mirror::Separate)
      return nullptr;
    if (Cause.Does == Kind::MakesMirror)
      return Use.is(Kind::Updates, Old)
                 ? "it changes a new mirror, which has none of the view's data"
                 : nullptr;
    if (areApart(Cause, sliceOf(Cause, New), Use, sliceOf(Use, Old)))
      return nullptr;
    if (isOwnCopy(Use) && Cause.writes(New))
      return "this copy overwrites newer data, which may be meant";
    return refreshes(Use) ? nullptr : flow::MayBeOtherElements;
  }

  const Expr *sliceOf(const Event &E, const Tracked &Object) const {
    const Expr *Own = E.partOf(Object).Slice;
    return Own || &Object != &Mirror ? Own : Pair.View.Slice;
  }

  Analysis &A;
  const flow::Timeline &Line;
  const flow::MirrorPair &Pair;
  const Tracked &Mirror, &Old, &New;
  unsigned Horizon = 0;
  bool HasOwnCopy = false;
  bool IsMirrorEverRead = false;
  /// The targets of the old one's copies from and to other views.
  llvm::SmallPtrSet<const Tracked *, 2> Thirds;
  llvm::DenseSet<unsigned> AfterEscape, AfterMirrorRead, AfterValues, AfterFill,
      Unsynced;
};

} // namespace

std::vector<flow::Meeting> findStaleUses(Analysis &A,
                                         const flow::Timeline &Line,
                                         const flow::MirrorPair &Pair,
                                         bool OfMirror) {
  return StalenessJudge(A, Line, Pair, OfMirror).judge();
}

std::optional<flow::Meeting> findDroppedWrite(Analysis &A,
                                              const flow::Timeline &Line,
                                              const flow::MirrorPair &Pair) {
  using Kind = flow::Event::Kind;
  const flow::Tracked &Mirror = *Pair.Mirror, &View = *Pair.View.Object;
  if (Mirror.isExposed() || Mirror.isLost() || View.isLost() ||
      !(View.IsShared || View.IsReturned) || !Line.Hidden.empty() ||
      kindOfMirror(A.U, Pair) == CallRule::Mirror::Separate)
    return std::nullopt;
  const flow::Event *Write = nullptr, *End = nullptr;
  bool IsRead = false;
  for (const flow::Event &E : Line.eventsOf(Mirror)) {
    if (E.Does == Kind::Escapes)
      return std::nullopt;
    IsRead |= E.reads(Mirror) && E.Does != Kind::Updates;
    if (IsRead && E.completesTransfer() && !E.On.Slice &&
        E.LoopStart == Line.indexOf(E)) {
      Write = &E;
      IsRead = false;
    }
    if (!Write && E.writes(Mirror) &&
        (E.Side == Space::Host || E.isByTransfer()))
      Write = &E;
    if (E.Does == Kind::Frees)
      End = &E;
  }
  if (IsRead || !Write || !End || isDoubtful(A.U, *Write))
    return std::nullopt;
  return flow::Meeting{&Line, &View, Write, End};
}

} // namespace clang::tidy::gpu
