#include "checks/OrderCheck.h"
#include "checks/analysis/flow/Ends.h"
#include "checks/analysis/memory/MemberMirrors.h"
#include "checks/stale-mirror/MirrorRefresh.h"
#include "checks/stale-mirror/UncopiedMirrors.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace clang::tidy::gpu {
namespace {

class StaleMirrorCheck : public OrderCheck {
public:
  using OrderCheck::OrderCheck;

private:
  void inspect(Analysis &A) override {
    // The host reaches the device's own memory, so the two may be one.
    if (A.Options.Memory != UnifiedMemory::None)
      return;
    const std::vector<StaleMirror> Mirrors = findStaleMirrors(A);
    const std::vector<StaleHalf> Halves = findStaleHalves(A);
    std::vector<Occurrence> All;
    All.reserve(Mirrors.size() + Halves.size());
    for (const StaleMirror &Bug : Mirrors)
      All.push_back({placeOf(Bug),
                     {Bug.Pair.Maker->NameLoc, Bug.Line->Root.location(),
                      Bug.isMirrorStale()}});
    for (const StaleHalf &Bug : Halves)
      All.push_back(occurrenceOf(Bug));
    reportInGroups(All, [&](size_t Index) {
      if (Index < Mirrors.size())
        report(A.U, Mirrors[Index]);
      else
        report(A.U, Halves[Index - Mirrors.size()]);
    });
    reportUncopied(A, Mirrors);
    reportLinked(A);
    for (const flow::Timeline &Line : flow::timelinesOf(A))
      doubtInheritedCopies(A, Line);
  }

  /// The link step adds the notes that lead to both ends.
  void reportLinked(Analysis &A) {
    const std::vector<flow::Meeting> Bugs = linkTimelines(A, flow::Lag::Stale);
    reportInGroups(llvm::map_to_vector(Bugs, occurrenceOf), [&](size_t Index) {
      const flow::Meeting &Bug = Bugs[Index];
      const flow::Tracked &Old = *Bug.Object;
      if (const std::string User = borrowerOf(Bug); !User.empty()) {
        warn(Bug.Use->place(),
             "%0 uses a copy of %select{|a part of }1%2 while "
             "the other side holds newer data")
            << User << !Old.Class << quotedName(Old, "its object");
      } else if (Old.isHalf()) {
        warnOfHalf(Bug);
        offerRefresh(A.U, {Bug});
      } else {
        const bool IsMirror = Bug.Use->Side != Space::Device;
        warn(Bug.Use->place(),
             "%select{view|mirror}0 %1 is read while its %select{mirror|view}0 "
             "holds newer data; on a GPU they are separate allocations")
            << IsMirror << quotedName(Old, "");
        note(Bug.Use->place(), "before this, copy to it with '%0'")
            << refreshOfMirror(A.U, *cast<FieldDecl>(Old.Name));
      }
    });
  }

  void reportUncopied(Analysis &A, ArrayRef<StaleMirror> Reported) {
    std::vector<UncopiedMirror> Bugs = findUncopiedMirrors(A);
    llvm::erase_if(Bugs, [&](const UncopiedMirror &Bug) {
      return llvm::any_of(Reported, [&](const StaleMirror &Each) {
        const NamedDecl *Name = Each.Pair.Mirror->Name;
        return Name && Name->getLocation() == Bug.Mirror->getLocation();
      });
    });
    std::vector<Occurrence> All;
    All.reserve(Bugs.size());
    for (const UncopiedMirror &Bug : Bugs)
      All.push_back({Bug.Loc,
                     {Bug.Mirror->getLocation(), Bug.In->location(), 0},
                     {},
                     {},
                     Bug.Depends});
    reportInGroups(All, [&](size_t Index) {
      const UncopiedMirror &Bug = Bugs[Index];
      warn(Bug.Loc, "mirror %0 is %select{read|written}1, but no file copies "
                    "it %select{from|to}1 its "
                    "view; on a GPU they are separate allocations")
          << Bug.Mirror << Bug.IsWritten;
      offerCopy(A.U, Bug);
    });
  }

  void offerCopy(Unit &U, const UncopiedMirror &Bug) {
    std::string To = textOf(*Bug.Named, U.Context), From = "VIEW";
    const auto Views = counterpartsOf(U, *Bug.Mirror);
    const bool IsKnown = Views.size() == 1;
    if (IsKnown)
      From = StringRef(To).drop_back(Bug.Mirror->getName().size()).str() +
             shortName(*Views.front());
    if (Bug.IsWritten)
      std::swap(To, From);
    const std::string Copy = Bug.Refresh.str() + "(" + To + ", " + From + ")";
    const std::optional<FixItHint> Edit =
        IsKnown && Views.front()->getAccess() <= Bug.Mirror->getAccess()
            ? insertBeside(U, {Bug.Named, Bug.In}, Bug.IsWritten, Copy)
            : std::nullopt;
    note(Bug.Loc, "%select{before|after}0 this, call '%1'")
        << Bug.IsWritten << Copy
        << shareOf(Edit ? ArrayRef(*Edit) : ArrayRef<FixItHint>(), Bug.Loc);
  }

  static SourceLocation placeOf(const StaleMirror &Bug) {
    return (Bug.Is == StaleMirror::Kind::Dropped ? Bug.Cause : Bug.Use)
        ->place();
  }

  static std::string called(StringRef Kind, const flow::Tracked &Object) {
    return Object.Name ? Kind.str() + " " + quotedName(Object, "")
                       : ("a " + Kind).str();
  }

  void report(Unit &U, const StaleMirror &Bug) {
    std::string Old = called("mirror", *Bug.Pair.Mirror);
    std::string New = called("view", *Bug.Pair.View.Object);
    if (!Bug.isMirrorStale())
      std::swap(Old, New);
    warn(placeOf(Bug),
         "%select{%0 is read while %1 holds newer data|%0 is copied over the "
         "newer data in %1|%1 is written but never copied to %0}2; on a GPU "
         "they "
         "are separate allocations")
        << Old << New << unsigned(Bug.Is);
    const bool IsWritten = Bug.Cause->Does != flow::Event::Kind::MakesMirror;
    noteUseInCallee(Bug);
    if (Bug.Cause->completesTransfer())
      note(Bug.Cause->place(),
           "%0 gets its data here, when the receive is complete")
          << New;
    else if (IsWritten && Bug.Is != StaleMirror::Kind::Dropped)
      note(Bug.Cause->place(), "%0 is written here") << New;
    note(Bug.Pair.Maker->NameLoc,
         "the mirror is made here%select{, and gets none of the view's data|}0")
        << IsWritten;
    offer(Bug.Is == StaleMirror::Kind::ReversedCopy ? "copy the other way"
                                                    : "copy first",
          refreshMirror(U, Bug));
  }

  void warnOfHalf(const flow::Meeting &Bug) {
    using Kind = flow::Event::Kind;
    const bool OnHost = Bug.Object->Memory == Space::Host;
    warn(Bug.Use->place(),
         "the %select{device|host}0 copy of %1 is %select{read|written|synced "
         "in vain|marked as modified}2 while the %select{host|device}0 copy "
         "holds newer data")
        << OnHost << quotedName(*Bug.Object, "this object")
        << (Bug.Use->Does == Kind::Marks   ? 3
            : Bug.Use->Does == Kind::Syncs ? 2
                                           : !Bug.Use->reads(*Bug.Object));
    noteUseInCallee(Bug);
  }

  void reportAssertion(Unit &U, const StaleHalf &Bug) {
    warn(Bug.Use->place(),
         "%0 is accessed as non-const while its device copy is valid, "
         "which fails an assertion under '%1'")
        << quotedName(*Bug.Object, "this object") << Bug.AssertedUnder;
    noteUseInCallee(Bug);
    note(Bug.Cause->place(), "the device copy becomes valid here");
    offerRefresh(U, Bug);
  }

  void report(Unit &U, const StaleHalf &Bug) {
    using Kind = flow::Event::Kind;
    if (!Bug.AssertedUnder.empty())
      return reportAssertion(U, Bug);
    const bool OnHost = Bug.Object->Memory == Space::Host;
    warnOfHalf(Bug);
    note(Bug.Cause->place(),
         "the %select{host|device}0 copy is %select{written|marked as "
         "modified}1 "
         "here%select{|, and is not marked as modified|, through an alias that "
         "has flags of its own}2")
        << OnHost << (Bug.Cause->Does == Kind::Marks)
        << (Bug.Cause->Through ? 2 : Bug.IsUnmarked);
    if (Bug.Request && Bug.Request != Bug.Use)
      note(Bug.Request->Callee->NameLoc, "'%0' copies nothing here")
          << shortName(*Bug.Request->Callee->named());
    offerRefresh(U, Bug);
  }

  void offerRefresh(Unit &U, const StaleHalf &Bug) {
    const auto Fix = refreshHalf(U, Bug);
    if (const auto *Calls = std::get_if<std::vector<MissingCall>>(&Fix))
      offer("bring it up to date", *Calls);
    else
      noteRefusal(std::get<Refusal>(Fix));
  }
};

} // namespace

std::unique_ptr<ClangTidyCheck>
createStaleMirrorCheck(StringRef CheckName, ClangTidyContext *Context) {
  return std::make_unique<StaleMirrorCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
