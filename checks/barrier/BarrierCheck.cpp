#include "checks/ThreadCheck.h"
#include "checks/analysis/indices/races/Races.h"
#include "checks/analysis/indices/races/Wording.h"
#include "checks/barrier/Divergence.h"
#include "checks/barrier/Insertion.h"

namespace clang::tidy::gpu {
namespace {

class BarrierCheck : public ThreadCheck {
public:
  using ThreadCheck::ThreadCheck;

private:
  void inspect(Analysis &A) override {
    std::vector<std::pair<const indices::Race *, BarrierInsertion>> Missing;
    std::vector<Occurrence> All;
    for (const indices::Race &Each : indices::racesOf(A).Proved)
      if (Each.NeedsBarrier) {
        const SourceLocation Place =
            Missing.emplace_back(&Each, insertionFor(A.U, Each)).second.Loc;
        All.push_back({Each.Later->Loc,
                       {Each.In->Of->Body->location(), Place,
                        Place.isValid() ? 0 : Each.Memory}});
      }
    reportInGroups(All, [&](size_t Index) {
      reportMissing(A.U, *Missing[Index].first, Missing[Index].second);
    });
    for (const Divergence &Each : findDivergences(A))
      if (isFirstAt(Each.Barrier->Loc))
        reportDivergent(Each);
  }

  void reportMissing(Unit &U, const indices::Race &Bug,
                     const BarrierInsertion &Remedy) {
    warn(Bug.Later->Loc,
         "thread %0 %1 '%2'%3, which thread %4 %5%select{| in the iteration "
         "before}6, with no barrier in between; on a GPU either may come first")
        << Bug.LaterThread << indices::verbOf(*Bug.Later)
        << textOf(*Bug.Later->Node, U.Context)
        << (Bug.Element.empty() ? "" : ", element " + Bug.Element)
        << Bug.EarlierThread << indices::verbOf(*Bug.Earlier) << Bug.GoesRound;
    note(Bug.Earlier->Loc, "the other thread %0 it here")
        << indices::verbOf(*Bug.Earlier);
    if (Bug.WarpBarrier)
      note(Bug.WarpBarrier->Loc, "this orders only the threads of one warp");
    noteWay(*Bug.In, *Bug.Later);
    if (Remedy.Loc.isValid() && !Remedy.Text.empty())
      note(Remedy.Loc, "put '%0;' before this statement")
          << Remedy.Text << Remedy.Fix;
  }

  void reportDivergent(const Divergence &Bug) {
    const std::string Who =
        Bug.Arrives.empty()
            ? "only some threads of a block reach this barrier"
            : "thread " + Bug.Arrives + " reaches this barrier and thread " +
                  Bug.Passes + " of its block does not";
    warn(Bug.Barrier->Loc, "%0; a GPU may hang, or let them through too early")
        << Who;
    if (Bug.Range.isValid())
      note(Bug.Range,
           "this does not give each thread the same number of turns");
    noteWay(*Bug.In, *Bug.Barrier);
  }
};

} // namespace

std::unique_ptr<ClangTidyCheck> createBarrierCheck(StringRef CheckName,
                                                   ClangTidyContext *Context) {
  return std::make_unique<BarrierCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
