#include "checks/ThreadCheck.h"
#include "checks/analysis/indices/races/Races.h"
#include "checks/analysis/indices/races/Wording.h"
#include "checks/data-race/AtomicUpdate.h"

namespace clang::tidy::gpu {
namespace {

using indices::Race;

class DataRaceCheck : public ThreadCheck {
public:
  DataRaceCheck(StringRef Name, ClangTidyContext *Context)
      : ThreadCheck(Name, Context),
        Indirect(Options.getLocalOrGlobal("Indirect", false)) {}

  void storeOptions(ClangTidyOptions::OptionMap &Into) override {
    ThreadCheck::storeOptions(Into);
    Options.store(Into, "Indirect", Indirect);
  }

private:
  void inspect(Analysis &A) override {
    const indices::Races &Found = indices::racesOf(A);
    std::vector<const Race *> Bugs;
    std::vector<Occurrence> All;
    for (const Race &Each : Found.Proved)
      if (!Each.NeedsBarrier) {
        Bugs.push_back(&Each);
        All.push_back({writerOf(Each).Loc,
                       {Each.In->Of->Body->location(), {}, Each.Memory}});
      }
    reportInGroups(All, [&](size_t Index) { report(A.U, *Bugs[Index]); });
    for (const auto &[In, Update] : Found.Indirect)
      if (Indirect && isFirstAt(Update->Loc))
        reportIndirect(A.U, *In, *Update);
  }

  static const indices::Event &writerOf(const Race &Bug) {
    return Bug.Later->Is == indices::Event::Kind::Read ||
                   Bug.Later->Is == indices::Event::Kind::Atomic
               ? *Bug.Earlier
               : *Bug.Later;
  }

  void report(Unit &U, const Race &Bug) {
    const indices::Event &Writer = writerOf(Bug);
    const bool IsLater = &Writer == Bug.Later;
    const indices::Event &Other = IsLater ? *Bug.Earlier : *Bug.Later;
    const std::string Text = textOf(*Writer.Node, U.Context);
    const std::string Element =
        Bug.Element.empty() ? "" : ", element " + Bug.Element;
    if (Bug.Is == Race::Kind::Hazard)
      warn(Writer.Loc, "thread %0 %1 '%2'%3, while thread %4 %5 it as '%6'; on "
                       "a GPU either may come first")
          << (IsLater ? Bug.LaterThread : Bug.EarlierThread)
          << indices::verbOf(Writer) << Text << Element
          << (IsLater ? Bug.EarlierThread : Bug.LaterThread)
          << indices::verbOf(Other) << textOf(*Other.Node, U.Context);
    else
      warn(Writer.Loc,
           "threads %0 and %1 both %select{store different values to|update}2 "
           "'%3'%4, with no atomic; on a GPU %select{any of them may be the "
           "last|some updates are lost}2")
          << Bug.EarlierThread << Bug.LaterThread
          << (Bug.Is == Race::Kind::LostUpdate) << Text << Element;
    if (&Other != &Writer)
      note(Other.Loc, "the other thread %0 it here") << indices::verbOf(Other);
    noteWay(*Bug.In, Writer);
    if (Bug.Is == Race::Kind::LostUpdate)
      noteRemedies(U, Bug, Writer);
    else if (Bug.Is == Race::Kind::Hazard &&
             Other.Is == indices::Event::Kind::Read)
      note(Writer.Loc,
           "write the results to a second array, or in a later launch");
  }

  void reportIndirect(Unit &U, const indices::Trace &In,
                      const indices::Event &Update) {
    warn(Update.Loc,
         "threads update '%0' with no atomic, at an index that comes from "
         "data; on a GPU updates are lost if two of them meet")
        << textOf(*Update.Node, U.Context);
    noteWay(In, Update);
    noteAtomic(U, In, Update);
  }

  void noteRemedies(Unit &U, const Race &Bug, const indices::Event &Update) {
    const std::string Once = indices::remedyOf(*Bug.In, "once");
    // An atomic would have each thread of the team add the same again.
    if (Bug.IsRepeated)
      return void(
          note(Update.Loc,
               "all the threads of the block do the same here; if it is meant "
               "to happen once, let one of them do it%select{|, in %1}0")
          << !Once.empty() << Once);
    if (const std::string Reduce = indices::remedyOf(*Bug.In, "reduce");
        !Reduce.empty())
      note(Update.Loc, "a total is best made by %0") << Reduce;
    noteAtomic(U, *Bug.In, Update);
  }

  void noteAtomic(Unit &U, const indices::Trace &In,
                  const indices::Event &Update) {
    const AtomicUpdate Atomic = atomicUpdateFor(U, In, Update);
    if (!Atomic.Text.empty())
      note(Update.Loc, "make the update atomic: %0")
          << Atomic.Text << Atomic.Fix;
  }

  const bool Indirect;
};

} // namespace

std::unique_ptr<ClangTidyCheck> createDataRaceCheck(StringRef CheckName,
                                                    ClangTidyContext *Context) {
  return std::make_unique<DataRaceCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
