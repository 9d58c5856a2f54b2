#include "checks/OrderCheck.h"
#include "checks/analysis/flow/Conflicts.h"
#include "checks/analysis/flow/Handovers.h"

namespace clang::tidy::gpu {
namespace {

class MissingSyncCheck : public OrderCheck {
public:
  using OrderCheck::OrderCheck;

private:
  using Kind = flow::Conflict::Kind;

  void inspect(Analysis &A) override {
    std::vector<const flow::Conflict *> Bugs;
    std::vector<Occurrence> All;
    for (const flow::Conflict &Each : flow::conflictsOf(A))
      if (Each.Is != Kind::Refill && Each.Is != Kind::Release) {
        Bugs.push_back(&Each);
        All.push_back(occurrenceOf(Each));
      }
    const std::vector<flow::Meeting> Linked =
        linkTimelines(A, flow::Lag::Unfinished);
    for (const flow::Meeting &Each : Linked)
      All.push_back(occurrenceOf(Each));
    reportInGroups(All, [&](size_t Index) {
      if (Index < Bugs.size())
        report(A.U, *Bugs[Index]);
      else
        reportLinked(A.U, Linked[Index - Bugs.size()]);
    });
  }

  /// The link step adds the notes that lead to both ends.
  void reportLinked(Unit &U, const flow::Meeting &Bug) {
    std::string User = borrowerOf(Bug);
    if (User.empty())
      User = Bug.Use->Callee ? "'" + shortName(*Bug.Use->Callee->named()) + "'"
                             : "the host";
    warn(Bug.Use->place(),
         "%0 uses %select{|a part of }1%2 while a queued kernel may still be "
         "writing it")
        << User << (!Bug.Object->Class && !Bug.Object->HasElements)
        << quotedName(*Bug.Object, "its object");
    offer("wait first", insertWait(U, Bug));
  }

  static std::string userOf(const flow::Conflict &Bug) {
    if (Bug.Is == Kind::Transfer)
      return "'" + shortName(*Bug.Use->Callee->named()) + "'";
    if (Bug.Is == Kind::HostAccess)
      return "the host";
    return Bug.Use->By->computes() ? "this kernel" : "this copy";
  }

  void report(Unit &U, const flow::Conflict &Bug) {
    const flow::Tracked &Memory = *Bug.Object;
    warn(
        Bug.Use->place(),
        "%0 %select{reads|writes}1 %2 while a queued %select{copy|kernel}3 may "
        "still be %select{reading|writing}4 it%select{|; nothing orders the "
        "two}5")
        << userOf(Bug) << Bug.Use->writes(Memory)
        << quotedName(Memory, "memory") << Bug.Cause->By->computes()
        << Bug.Cause->mayWrite(Memory) << (Bug.Is == Kind::OtherQueue);
    noteUseInCallee(Bug);
    noteQueuedWork(Bug);
    offer("wait first", insertWait(U, Bug));
  }
};

} // namespace

std::unique_ptr<ClangTidyCheck>
createMissingSyncCheck(StringRef CheckName, ClangTidyContext *Context) {
  return std::make_unique<MissingSyncCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
