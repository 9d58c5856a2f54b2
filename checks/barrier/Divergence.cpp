#include "checks/barrier/Divergence.h"
#include "checks/analysis/indices/Runs.h"
#include "checks/analysis/indices/races/TwoThreads.h"
#include <set>

namespace clang::tidy::gpu {
namespace {

class DivergenceFinder {
  using Event = indices::Event;
  using Step = indices::Step;
  using Meeting = indices::Meeting;

public:
  DivergenceFinder(indices::Run &Ran, const indices::Trace &Of)
      : Math(Ran.Math), Of(Of), Both(Ran, Of) {}

  std::optional<Divergence> judge(const Event &Barrier) {
    for (const auto [Along, Each] : llvm::enumerate(Of.Axes)) {
      if (Each.Is != indices::Axis::Kind::Thread || !Both.counts(Along))
        continue;
      if (const indices::Scope *Range = Both.spreadOver(Barrier, Along)) {
        if (leavesSomeOut(*Range, Each))
          return Divergence{&Of, &Barrier, {}, {}, Range->Loc};
        continue;
      }
      for (const Step *Test = Barrier.Path; Test && Test != Of.Start;
           Test = Test->Previous)
        if (std::optional<Divergence> Found = judgeTest(Barrier, *Test, Along))
          return Found;
    }
    return std::nullopt;
  }

  std::optional<indices::Doubt> Open;

private:
  /// Whether the threads cannot all have as many turns.
  bool leavesSomeOut(const indices::Scope &Range,
                     const indices::Axis &Threads) {
    const auto Index = Range.Index.atom();
    if (!Index)
      return true;
    if (!Math[*Index].Greatest || !Math[*Index].Least)
      return false;
    const indices::Term Turns =
        *Math[*Index].Greatest - *Math[*Index].Least + 1;
    if (Turns.divideBy(Threads.Count).second == 0 || Turns == Threads.Count)
      return false;
    if (Threads.IsChosen ? !Math.dependsOn(Turns, *Threads.Count.atom())
                         : Turns.constant() && Threads.Count.constant())
      return true;
    Open = {"sizes decide whether all threads reach a barrier in this range",
            Range.Loc};
    return false;
  }

  bool isLoopStart(const Event &Barrier, const Step &Test) {
    for (const indices::Scope *Loop = Barrier.Within; Loop; Loop = Loop->Outer)
      if (Loop->Taken == Test.Condition)
        return true;
    return false;
  }

  /// The second thread passes the tests before \p Test, and fails that one.
  std::optional<Divergence> judgeTest(const Event &Barrier, const Step &Test,
                                      unsigned Along) {
    const indices::Term &Holds = Test.Condition;
    const indices::Sway Depends = Math.swayOf(Holds);
    const bool IsGuard = Test.Is == Step::Kind::DeviceBranch;
    const bool HasData = Math.mentions(Holds, indices::Atom::Kind::Data);
    // The hardware does not wait for a thread that has left a kernel function.
    if (!(Depends & Both.bitsOf(Barrier, Along)) ||
        Of.Asserted.contains(&Test) ||
        (Of.IsFunction && Of.Survived.contains(&Test)) ||
        (!IsGuard && (!Barrier.Within || isLoopStart(Barrier, Test) ||
                      !isWithinLoop(Barrier, Test))))
      return std::nullopt;
    if (HasData &&
        dataFollow(Holds, Both.bitsOf(Barrier, Along) | indices::AnySway)) {
      if (!(Depends & indices::AnySway))
        return Divergence{&Of, &Barrier};
      Open = {"data decide whether all threads reach this barrier",
              Barrier.Loc};
      return std::nullopt;
    }

    // `for (...) if (t < 2) return;` may leave no thread to get here.
    for (const Step *Each = Barrier.Path; Each && Each != Of.Start;
         Each = Each->Previous)
      if (Each->Is == Step::Kind::DeviceBranch && !Of.Asserted.contains(Each) &&
          dataFollow(Each->Condition, indices::AnySway)) {
        Open = {"data decide whether all threads reach this barrier",
                Barrier.Loc};
        return std::nullopt;
      }

    indices::Demands All;
    Both.demandOneBlock(Barrier, Barrier, All);
    for (const indices::Scope *Loop = Barrier.Within; Loop; Loop = Loop->Outer)
      All.Zeros.push_back(Both.first(Loop->Taken) - Both.second(Loop->Taken));
    for (const Step *Each = Barrier.Path; Each; Each = Each->Previous) {
      Both.demandReached(false, *Each, All);
      if (Each->Depth < Test.Depth)
        Both.demandReached(true, *Each, All);
    }
    All.Goals.push_back(negated(Both.withDataFixed(Both.second(Holds))));
    const indices::Encounter Met =
        Both.meet(Barrier, Barrier, Along, std::move(All));
    // A test that no size can fail would not have been written. A loop's length
    // is often a multiple of the block's.
    if (Met.Is == Meeting::Kind::Always ||
        (IsGuard && Met.Is == Meeting::Kind::Sometimes)) {
      const auto [Arrives, Passes] =
          Both.namesOf(Barrier, Barrier, Along, Met.At);
      return Divergence{&Of, &Barrier, Arrives, Passes};
    }
    if (Met.Is != Meeting::Kind::Never)
      Open = {"sizes decide whether all threads reach this barrier",
              Barrier.Loc};
    return std::nullopt;
  }

  bool isWithinLoop(const Event &Barrier, const Step &Test) {
    for (const indices::Scope *Loop = Barrier.Within; Loop; Loop = Loop->Outer)
      if (const auto Index = Loop->Index.atom();
          Index && !Loop->IsSpread && Math.dependsOn(Test.Condition, *Index))
        return true;
    return false;
  }

  bool dataFollow(const indices::Term &Holds, indices::Sway Bits) {
    return llvm::any_of(Math.symbolsOf(Holds), [&](indices::AtomId Id) {
      return Math[Id].Is == indices::Atom::Kind::Data &&
             (Math[Id].Sways & Bits);
    });
  }

  indices::Algebra &Math;
  const indices::Trace &Of;
  indices::TwoThreads Both;
};

} // namespace

std::vector<Divergence> findDivergences(Analysis &A) {
  std::vector<Divergence> Found;
  indices::runsOf(A).forEachLaunch(
      [&](indices::Run &Ran, const indices::Trace &Of) {
        if (Of.IsVoid)
          return;
        std::optional<DivergenceFinder> Finder;
        std::set<const indices::Step *> Paths;
        for (const indices::Event &Each : Of.Events) {
          if (Each.Is != indices::Event::Kind::Barrier ||
              !Paths.insert(Each.Path).second ||
              !A.U.isCompiledFor(Space::Device, Each.Loc))
            continue;
          if (!Finder)
            Finder.emplace(Ran, Of);
          if (std::optional<Divergence> Bug = Finder->judge(Each))
            Found.push_back(std::move(*Bug));
        }
        if (Finder && Finder->Open)
          recordVerdict(A, Of, Finder->Open);
      });
  return Found;
}

} // namespace clang::tidy::gpu
