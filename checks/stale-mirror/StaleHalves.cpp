#include "checks/stale-mirror/StaleHalves.h"
#include "checks/stale-mirror/Staleness.h"

namespace clang::tidy::gpu {
namespace {

/// "Old" is the half that may be stale, and "New" the other.
class HalfJudge {
  using Event = flow::Event;
  using Kind = Event::Kind;

public:
  HalfJudge(Analysis &A, const flow::Timeline &Line, const flow::Tracked &Pair,
            bool IsDeviceOld)
      : A(A), Line(Line), Pair(Pair), Old(*Pair.Halves[IsDeviceOld]),
        New(*Pair.Halves[!IsDeviceOld]),
        IsByHand(Pair.is(FlowRole::MarkedPair)) {}

  void judge(std::vector<StaleHalf> &Found) {
    doubtUnmarkedWrite();
    const auto Uses = eventsWhere(Line, Old, [&](const Event &E) {
      return E.touches(Old) || isHandedOn(E) ||
             (IsByHand && (E.Does == Kind::Syncs || E.Does == Kind::Marks));
    });
    if (Uses.empty() || !flow::askAbout(A, Line, Uses, {&Pair}))
      return;
    if (New.Events.empty())
      return doubtOldValues();
    Horizon = Uses.back();
    survey();
    for (const Event &Cause : Line.eventsOf(New)) {
      if (!makesNewer(Cause))
        continue;
      const bool IsUnmarked = isUnmarked(Cause);
      if (Cause.Through && !IsUnmarked)
        doubtFlagsOfBase(Cause);
      std::vector<flow::Meeting> Stale;
      findMisuses(
          A, Line, Old, Cause,
          {Horizon, [&](const Event &E) { return bearingOf(E, IsUnmarked); },
           [&](const flow::Meeting &M) { return isMisuse(M, IsUnmarked); },
           [&](const flow::Meeting &M) { return doubtAbout(M); }, false,
           doubtAboutWrite(A.U, Line, Cause, Old)},
          Stale);
      // A sync that copies nothing is the bug only if no read is in sight.
      const auto IsSync = [](const flow::Meeting &M) {
        return M.Use->Does == Kind::Syncs;
      };
      if (!llvm::all_of(Stale, IsSync))
        llvm::erase_if(Stale, IsSync);
      for (const flow::Meeting &Each : Stale)
        Found.push_back({Each, IsUnmarked, requestBetween(Each)});
      if (Cause.Does == Kind::Marks && Stale.empty())
        addSecondMarks(Cause, Found);
    }
  }

  /// `v.Read(); sum += v(0);`
  void addFailedAssertions(std::vector<StaleHalf> &Found) {
    const auto Uses = eventsWhere(
        Line, Old, [&](const Event &E) { return !assertionAt(E).empty(); });
    if (Uses.empty() || !flow::askAbout(A, Line, Uses, {&Pair}))
      return;
    const auto Validates = [&](const Event &E) {
      return E.is(Kind::Syncs, New) || E.is(Kind::Marks, New);
    };
    const auto BearingOf = [&](const Event &E) {
      return bearingOnFlags(E, Kind::Marks, Validates(E));
    };
    const auto Fails = [&](const flow::Meeting &M) {
      return llvm::binary_search(Uses, Line.indexOf(*M.Use));
    };
    std::vector<flow::Meeting> Failed;
    for (const Event &Cause :
         llvm::make_filter_range(Line.eventsOf(New), Validates))
      findMisuses(A, Line, Old, Cause, {Uses.back(), BearingOf, Fails}, Failed);
    for (const flow::Meeting &Each : Failed)
      Found.push_back({Each, false, nullptr, assertionAt(*Each.Use)});
  }

private:
  /// \p Settling is what has to be done to the old half.
  flow::Bearing bearingOnFlags(const Event &E, Kind Settling,
                               bool Repeats) const {
    if (E.is(Kind::Allocates, Pair))
      return flow::Bearing::Voids;
    if (E.is(Settling, Old))
      return flow::Bearing::Settles;
    if (E.exposes(Pair))
      return flow::Bearing::MaySettle;
    return Repeats ? flow::Bearing::Repeats : flow::Bearing::None;
  }

  /// The macro of this build under which the access is checked, or empty.
  StringRef assertionAt(const Event &E) const {
    const FlowRule *Rule = A.U.Name.of(mutableAccessorOf(A.U, E)).Flow;
    return Rule && !Rule->CheckedIf.empty() &&
                   A.U.Macro.definitionAt(Rule->CheckedIf, E.Loc)
               ? StringRef(Rule->CheckedIf)
               : StringRef();
  }
  bool isIn(const llvm::DenseSet<unsigned> &Set, const Event &E) const {
    return Set.contains(Line.indexOf(E));
  }
  /// `Vector wrapper(v.GetData(), n)`
  bool isHandedOn(const Event &E) const {
    return !IsByHand && Old.Memory == Space::Host && E.is(Kind::Escapes, Old);
  }
  bool makesOldValid(const Event &E) const {
    return E.is(Kind::Syncs, Old) || (!IsByHand && E.is(Kind::Marks, Old)) ||
           (E.is(Kind::Allocates, Pair) && E.StartsOnHost &&
            Old.Memory == Space::Host);
  }

  void survey() {
    const unsigned End = std::max(Horizon, New.Events.back());
    const auto Marks = [&](const flow::Tracked &Half) {
      return eventsWhere(Line, Half,
                         [](const Event &E) { return E.Does == Kind::Marks; });
    };
    const auto MakesOldValid = [&](const Event &E) { return makesOldValid(E); };
    SmallVector<unsigned> Starts = Marks(New);
    LastMark = Starts.empty() ? 0 : Starts.back();
    Marked = eventsAfter(Line, Starts, End, MakesOldValid);
    Starts.append(exposuresOf(Line, Pair));
    MayBeMarked = eventsAfter(Line, Starts, End, MakesOldValid);
    MayMark = Starts;
    Validations = eventsWhere(Line, Old, MakesOldValid);
    if (IsByHand)
      return;
    Invalidations = Marks(New);
    Starts = Validations;
    Starts.append(eventsWhere(Line, Pair, MakesOldValid));
    MayValidate = exposuresOf(Line, Pair);
    MayValidate.append(Starts);
    OldIsValid = eventsAfter(Line, Starts, End, [&](const Event &E) {
      return E.is(Kind::Marks, New) || E.is(Kind::Allocates, Pair);
    });
  }

  /// A pointer that was asked for in order to write is taken to be written
  /// through, wherever it goes.
  bool makesNewer(const Event &E) const {
    if (E.Does == Kind::Marks)
      return IsByHand;
    if (E.writes(New))
      return E.Source.Object != &Old && (!IsByHand || !E.StoresZero) &&
             E.Arrives != Event::Arrival::Later;
    return !IsByHand && isIn(Marked, E) &&
           (E.Does == Kind::MayStore || E.Does == Kind::Escapes);
  }

  bool isUnmarked(const Event &Write) const {
    return Write.Does != Kind::Marks &&
           (!isIn(MayBeMarked, Write) ||
            isUndoneByEarlierPass(Line, Write, MayMark, Validations)) &&
           (IsByHand ||
            (isIn(OldIsValid, Write) &&
             (Write.Through || !mayPrecedeAll(Line, Write, Validations))));
  }

  flow::Bearing bearingOf(const Event &E, bool IsUnmarked) const {
    if (E.is(Kind::Allocates, Pair))
      return flow::Bearing::Voids;
    if ((IsUnmarked ? E.is(Kind::Marks, New) : E.is(Kind::Syncs, Old)) ||
        (E.writes(Old) && E.Does != Kind::Updates))
      return flow::Bearing::Settles;
    if (E.exposes(Pair) || E.letsEscape(Old) || E.is(Kind::MayStore, Old))
      return flow::Bearing::MaySettle;
    return E.writes(New) ? flow::Bearing::Repeats : flow::Bearing::None;
  }

  bool isMisuse(const flow::Meeting &M, bool IsUnmarked) const {
    const Event &Cause = *M.Cause, &Use = *M.Use;
    if (Use.is(Kind::Syncs, Old))
      return IsByHand && IsUnmarked && LastMark < Line.indexOf(Cause) &&
             llvm::none_of(
                 Line.eventsOf(Old),
                 [&](const Event &E) {
                   return &Use < &E && E.is(Kind::Copies, Old);
                 });
    // A store to a copy that the flags call invalid is lost, but an alias has
    // flags of its own.
    if (!IsByHand && !Use.Through && Use.touches(Old) && isIn(Marked, Cause) &&
        (!isIn(OldIsValid, Use) ||
         isUndoneByEarlierPass(Line, Use, MayValidate, Invalidations)))
      return true;
    return Use.reads(Old) && !marksOtherFields(M) &&
           overlap(Cause, Cause.partOf(New).Slice, Use, Use.partOf(Old).Slice);
  }

  const char *doubtAbout(const flow::Meeting &M) const {
    const Event &Cause = *M.Cause, &Use = *M.Use;
    if (isHandedOn(Use))
      return "it is not followed whether the old host copy is read through "
             "this pointer";
    return Use.reads(Old) && !marksOtherFields(M) &&
                   !areApart(Cause, Cause.partOf(New).Slice, Use,
                             Use.partOf(Old).Slice)
               ? flow::MayBeOtherElements
               : nullptr;
  }

  /// `modify_device(); modify_host();`, which no store between them mends.
  void addSecondMarks(const Event &First, std::vector<StaleHalf> &Found) {
    const auto BearingOf = [&](const Event &E) {
      return bearingOnFlags(E, Kind::Syncs, E.is(Kind::Marks, New));
    };
    std::vector<flow::Meeting> Twice;
    findMisuses(
        A, Line, Old, First,
        {Horizon, BearingOf,
         [&](const flow::Meeting &M) { return M.Use->is(Kind::Marks, Old); }},
        Twice);
    for (const flow::Meeting &Each : Twice)
      Found.push_back({Each});
  }

  /// A write through an alias is copied back only if the base's flags happen to
  /// say so.
  void doubtFlagsOfBase(const Event &Write) {
    std::vector<flow::Meeting> None;
    findMisuses(A, Line, Old, Write,
                {Horizon, [&](const Event &E) { return bearingOf(E, true); },
                 [&](const flow::Meeting &M) { return M.Use->reads(Old); },
                 nullptr, false,
                 "an alias was written, and it is not known what the flags of "
                 "its base say"},
                None);
  }

  /// The mark may come before the write or after it, in any function.
  void doubtUnmarkedWrite() {
    if (!IsByHand || !Pair.IsShared ||
        llvm::any_of(Line.eventsOf(New),
                     [](const Event &E) { return E.Does == Kind::Marks; }))
      return;
    for (const Event &E : Line.eventsOf(New))
      if (makesNewer(E))
        return A.Asked.unjudged(
            Question::Order, E.Loc,
            "other functions decide whether this write is marked as modified");
  }

  /// `modify_device()` after a kernel that moves `x`, and a read of `id`.
  bool marksOtherFields(const flow::Meeting &M) const {
    if (M.Cause->Does != Kind::Marks || M.Use->Fields.empty())
      return false;
    const auto Writes = eventsWhere(Line, New, [&](const Event &E) {
      return E.mayWrite(New) || E.Does == Kind::Escapes;
    });
    return !Writes.empty() && llvm::all_of(Writes, [&](unsigned Index) {
      const Path &Written = Line.Events[Index].Fields;
      return !Written.empty() && Written[0] != M.Use->Fields[0];
    });
  }

  /// `Write()` uploads nothing, so a kernel that adds to what it gives counts
  /// on the function's callers.
  void doubtOldValues() {
    if (IsByHand || Old.Memory != Space::Device || !Pair.IsShared)
      return;
    const auto Events = Line.eventsOf(Old);
    const auto First = llvm::find_if(
        Events, [](const Event &E) { return E.Does != Kind::Marks; });
    if (First != Events.begin() && First != Events.end() && (*First).reads(Old))
      A.Asked.unjudged(Question::Order, (*First).Loc,
                       "it reads old values that were not uploaded, unless a "
                       "caller left them on the device",
                       (*Events.begin()).Loc);
  }

  const Event *requestBetween(const flow::Meeting &M) const {
    const Event *Found = nullptr;
    for (const Event &E : Line.eventsOf(Old))
      if (M.Cause < &E && &E <= M.Use && isUnder(M.Use->Under, E.Under) &&
          (E.Does == Kind::Syncs || E.Does == Kind::Marks))
        Found = &E;
    return Found;
  }

  Analysis &A;
  const flow::Timeline &Line;
  const flow::Tracked &Pair, &Old, &New;
  /// The user marks and syncs; else asking for a pointer does both.
  const bool IsByHand;
  unsigned Horizon = 0;
  unsigned LastMark = 0;
  /// The events that make the old half valid and invalid, and those that may.
  SmallVector<unsigned> Validations, Invalidations, MayValidate, MayMark;
  llvm::DenseSet<unsigned> Marked, MayBeMarked, OldIsValid;
};

} // namespace

const CXXMethodDecl *mutableAccessorOf(Unit &U, const flow::Event &E) {
  const Call *Accessor =
      E.Side == Space::Host ? U.Code.callAt({E.At, E.Run->In}) : nullptr;
  const auto *Method =
      dyn_cast_or_null<CXXMethodDecl>(Accessor ? Accessor->Callee : nullptr);
  return Method && !Method->isConst() ? Method : nullptr;
}

std::vector<StaleHalf> findStaleHalves(Analysis &A) {
  std::vector<StaleHalf> Found;
  for (const flow::Timeline &Line : flow::timelinesOf(A))
    for (const flow::Tracked &Pair : Line.Things.all())
      if (Pair.Halves[0] && flow::hasSeparateHalves(A, Pair)) {
        if (Pair.IsMany) {
          if (!Pair.Halves[0]->Events.empty() &&
              !Pair.Halves[1]->Events.empty())
            A.Asked.unjudged(Question::Order,
                             Line.Events[Pair.Halves[0]->Events[0]].Loc,
                             InArray);
          continue;
        }
        std::vector<StaleHalf> OfPair;
        for (const bool IsDeviceOld : {false, true})
          HalfJudge(A, Line, Pair, IsDeviceOld).judge(OfPair);
        if (OfPair.empty())
          HalfJudge(A, Line, Pair, false).addFailedAssertions(OfPair);
        llvm::append_range(Found, OfPair);
      }
  flow::dropRepeats(Found);
  return Found;
}

} // namespace clang::tidy::gpu
