#include "checks/analysis/flow/Handovers.h"
#include "checks/analysis/flow/Ends.h"

namespace clang::tidy::gpu::flow {
namespace {

using Kind = Event::Kind;

/// These keep the work in step with a function's size.
constexpr size_t MaxStartsPerObject = 8, MaxEndsPerStart = 4, MaxObstacles = 8;

/// As ".mesh.u"; empty for the object itself, and none if it is not within.
std::optional<std::string> pathBetween(const Tracked &Outer,
                                       const Tracked &Inner) {
  if (&Outer == &Inner)
    return "";
  const Slot *Field = Inner.Holder && isa_and_nonnull<FieldDecl>(Inner.Name)
                          ? Inner.Holder->Members.lookup(Inner.Name)
                          : nullptr;
  std::optional<std::string> Path = Field && Field->Held.Object == &Inner
                                        ? pathBetween(Outer, *Inner.Holder)
                                        : std::nullopt;
  return Path ? std::optional(*Path + "." + shortName(*Inner.Name)) : Path;
}

class TimelineLinker {
public:
  TimelineLinker(Analysis &A, const Timeline &Line, Lag Which,
                 std::vector<Meeting> &Found)
      : A(A), Line(Line), Which(Which), Found(Found),
        IsShared(isSharedFunction(A.U, Line.Root.Function) &&
                 isDefinedOnce(*Line.Root.Function) &&
                 !hasSwitch(A.U, Line.Root)) {}

  void link() {
    for (End &Each : endsOf(A, Line, Which)) {
      if (Each.Object->anyHolder(&Tracked::IsMany))
        continue;
      if (Each.IsUse)
        Uses[Each.At].push_back(std::move(Each));
      else
        Causes[Each.Subject].push_back(std::move(Each));
    }
    for (const auto &All : llvm::make_second_range(Causes))
      for (const End &Cause : ArrayRef(All).take_back(MaxStartsPerObject))
        followFrom(Cause);
    llvm::DenseSet<const Tracked *> Needed;
    for (const auto &All : llvm::make_second_range(Uses))
      for (const End &Use : All)
        if (Needed.insert(Use.Subject).second)
          followFromEntry(Use);
  }

private:
  struct Arrival {
    const Event *At;
    Proof Quiet;
  };

  /// The events that \p IsEnd picks, which no path from \p Start reaches by way
  /// of one that bears on \p Scope.
  SmallVector<Arrival, 2> arrivals(const Event &Start, const End &Scope,
                                   EventTest IsEnd) const {
    SmallVector<unsigned> Ends;
    eventsAfter(Line, Line.indexOf(Start), Line.Events.size(),
                [&](const Event &E) {
                  if (&E != &Start && IsEnd(E))
                    Ends.push_back(Line.indexOf(E));
                  return &E == &Start ||
                         bearingOn(A.U, Scope, E, Which) == Bearing::Settles;
                });
    llvm::sort(Ends);
    SmallVector<Arrival, 2> Reached;
    for (const unsigned Index : ArrayRef(Ends).take_front(MaxEndsPerStart))
      if (std::optional<Proof> Quiet = quietBetween(Start, Scope, Index))
        Reached.push_back({&Line.Events[Index], std::move(*Quiet)});
    return Reached;
  }

  /// Only the first arrival counts: `v(i) = 1 / v(i)` in a loop does not mend
  /// its own read.
  std::optional<Proof> quietBetween(const Event &Start, const End &Scope,
                                    unsigned Goal) const {
    SmallVector<unsigned> Bearings;
    Proof Quiet;
    eventsAfter(Line, Line.indexOf(Start), Goal, [&](const Event &E) {
      if (&E == &Start || Line.indexOf(E) == Goal)
        return true;
      const Bearing Does = bearingOn(A.U, Scope, E, Which);
      if (Does == Bearing::MaySettle)
        Quiet.Obstacles.push_back(drivingBy(*E.Callee->Callee));
      else if (Does != Bearing::None)
        Bearings.push_back(Line.indexOf(E));
      return Does == Bearing::Settles;
    });
    if (Quiet.Obstacles.size() > MaxObstacles ||
        eventsAfter(Line, Bearings, Goal, [&](const Event &E) {
          return &E == &Start;
        }).contains(Goal))
      return std::nullopt;
    return Quiet;
  }

  /// Adds what is to be shown of one end, for the parts of \p Outer.
  bool addEnd(const End &One, const Tracked &Outer, Proof &Into) const {
    const std::optional<std::string> Path = pathBetween(Outer, *One.Subject);
    if (!Path || isDoubtful(A.U, *One.At))
      return false;
    if (!One.isCall()) {
      Into.Premises.push_back(
          {std::nullopt, *Path + One.Part, One.At->Loc, wordsFor(A.U, One)});
      if (One.Pairing)
        Into.Premises.push_back({One.Pairing});
      return true;
    }
    const FunctionDecl *Callee = One.At->Callee->Callee->getCanonicalDecl();
    Into.Premises.push_back({cellOf(One, *Callee, One.At->Port),
                             Path->empty() ? "." : *Path,
                             One.At->Callee->NameLoc,
                             "'" + shortName(*Callee) + "' is called here"});
    return true;
  }

  Elsewhere cellOf(const End &One, const FunctionDecl &Function,
                   unsigned Port) const {
    Elsewhere Cell{One.IsUse ? Elsewhere::Role::Needs : Elsewhere::Role::Leaves,
                   Function.getCanonicalDecl(), Port};
    Cell.Side = Which == Lag::Stale ? Space::Host : Space::Device;
    return Cell;
  }

  void tellCallers(const End &One, Proof Quiet) {
    // A caller may know that a condition rules it out.
    if (IsShared && isUnconditional(One.At->Under))
      for (const auto &[Port, Given] : Line.Ports)
        if (addEnd(One, *Given, Quiet))
          return A.Across.give(cellOf(One, *Line.Root.Function, Port), Quiet);
  }

  void followFrom(const End &Cause) {
    const auto Fits = [&](const End &Use) {
      return (Cause.isCall() && Use.Subject->isWithin(*Cause.Subject)) ||
             (Use.isCall() && Cause.Subject->isWithin(*Use.Subject));
    };
    const auto UsesAt = [&](const Event &E) {
      const auto Known = Uses.find(&E);
      return Known == Uses.end() ? ArrayRef<End>() : ArrayRef(Known->second);
    };
    for (const auto &[At, Quiet] :
         arrivals(*Cause.At, Cause, [&](const Event &E) {
           return &E == Line.exit() || llvm::any_of(UsesAt(E), Fits);
         })) {
      if (At == Line.exit())
        tellCallers(Cause, Quiet);
      // Of the views that a mirror may belong to, the first is asked about.
      else
        ask(Cause, *llvm::find_if(UsesAt(*At), Fits), Quiet);
    }
  }

  void ask(const End &Cause, const End &Use, Proof Whole) {
    const Tracked &Outer =
        Use.Subject->isWithin(*Cause.Subject) ? *Cause.Subject : *Use.Subject;
    Meeting Bug{&Line, Use.Object, Cause.At, Use.At};
    if (Cause.At->At == Use.At->At || !canRunTogether(A.U, Bug) ||
        !addEnd(Cause, Outer, Whole) || !addEnd(Use, Outer, Whole))
      return;
    // The warning itself stands there.
    for (Premise &Each : Whole.Premises)
      if (Each.Loc == Use.At->place() ||
          (Use.isCall() && Each.Loc == Use.At->Callee->NameLoc))
        Each.Note.clear();
    Bug.Depends = {Proviso::Effect::Brings, A.Across.inquire(Whole)};
    Found.push_back(Bug);
  }

  void followFromEntry(const End &First) {
    if (!IsShared || !First.Subject->isExposed())
      return;
    const auto Fits = [&](const End &Use) {
      return Use.Subject == First.Subject;
    };
    for (const auto &[At, Quiet] :
         arrivals(Line.Events.front(), First, [&](const Event &E) {
           const auto Known = Uses.find(&E);
           return Known != Uses.end() && llvm::any_of(Known->second, Fits);
         }))
      for (const End &Use : llvm::make_filter_range(Uses[At], Fits))
        tellCallers(Use, Quiet);
  }

  Analysis &A;
  const Timeline &Line;
  const Lag Which;
  std::vector<Meeting> &Found;
  /// Other files can call it, and no switch of theirs picks its way.
  const bool IsShared;
  llvm::MapVector<const Tracked *, SmallVector<End, 1>> Causes;
  llvm::MapVector<const Event *, SmallVector<End, 1>> Uses;
};

} // namespace

std::vector<Meeting> linkTimelines(Analysis &A, Lag Kind) {
  std::vector<Meeting> Found;
  if (A.Options.AcrossFiles)
    for (const Timeline &Line : timelinesOf(A))
      TimelineLinker(A, Line, Kind, Found).link();
  dropRepeats(Found);
  return Found;
}

} // namespace clang::tidy::gpu::flow
