#include "checks/OrderCheck.h"
#include "checks/analysis/flow/Conflicts.h"
#include "checks/use-after-free/Lifetimes.h"
#include "checks/use-after-free/StaticOwners.h"

namespace clang::tidy::gpu {
namespace {

class UseAfterFreeCheck : public OrderCheck {
public:
  using OrderCheck::OrderCheck;

private:
  using Kind = flow::Conflict::Kind;

  void inspect(Analysis &A) override {
    std::vector<const flow::Conflict *> Early;
    std::vector<Occurrence> All;
    for (const flow::Conflict &Each : flow::conflictsOf(A))
      if (Each.Is == Kind::Refill || Each.Is == Kind::Release) {
        Early.push_back(&Each);
        All.push_back(occurrenceOf(Each));
        if (!Each.Use->At)
          All.back().Loc = placeOfOwner(*Each.Object);
      }
    const std::vector<flow::Meeting> Dangling = findDanglingWork(A);
    for (const flow::Meeting &Each : Dangling)
      All.push_back(occurrenceOf(Each));
    reportInGroups(All, [&](size_t Index) {
      if (Index < Early.size())
        reportEarly(A.U, *Early[Index], All[Index].Loc);
      else
        reportDangling(Dangling[Index - Early.size()]);
    });
    for (const flow::Meeting &Each : findLateReleases(A))
      if (isFirstAt(placeOfOwner(*Each.Object)))
        reportLate(A.U, Each);
    for (const StaticOwner &Each : findStaticOwners(A))
      if (isFirstAt(Each.Variable->getLocation()))
        reportStatic(Each);
  }

  /// A closing brace may end several, and takes no NOLINT well.
  static SourceLocation placeOfOwner(const flow::Tracked &Object) {
    return Object.Allocation.isValid() ? Object.Allocation
                                       : Object.Name->getLocation();
  }

  void reportEarly(Unit &U, const flow::Conflict &Bug, SourceLocation Loc) {
    warn(Loc, "%0 is %select{overwritten|released}1 while a queued "
              "%select{copy|kernel}2 may still be using it")
        << quotedName(*Bug.Object, "memory") << (Bug.Is == Kind::Release)
        << Bug.Cause->By->computes();
    noteUseInCallee(Bug);
    noteQueuedWork(Bug);
    if (!Bug.Use->At)
      note(Bug.Use->Loc, "its life ends here, and the next allocation may get "
                         "the same memory");
    offer("wait first", insertWait(U, Bug));
  }

  void reportDangling(const flow::Meeting &Bug) {
    warn(Bug.Use->place(), "this %select{copy|kernel}0 uses the memory of %1, "
                           "which has been released")
        << (Bug.Use->Does != flow::Event::Kind::Copies)
        << quotedName(*Bug.Object, "an object");
    noteUseInCallee(Bug);
    note(Bug.Cause->Loc, "%select{its owner's life ends|it is released}0 here")
        << (Bug.Cause->At != nullptr);
    noteRefusal(
        {Bug.Cause->Loc, "the owner must live until the work is queued"});
  }

  void reportLate(Unit &U, const flow::Meeting &Bug) {
    const std::string Shutdown = qualifiedName(*Bug.Cause->Callee->named());
    warn(
        placeOfOwner(*Bug.Object),
        "%0 outlives '%1', and its memory is released when the library is gone")
        << quotedName(*Bug.Object, "this object") << Shutdown;
    note(Bug.Cause->Loc, "'%0' is called here") << Shutdown;
    note(Bug.Use->Loc, "its life ends here");
    const auto *Local = dyn_cast_or_null<VarDecl>(Bug.Object->Name);
    if (!Local || Local->getType().isConstQualified() ||
        Bug.Object->MostOwners > 1)
      return noteRefusal({Bug.Cause->Loc, "its owners need a block of their "
                                          "own, which ends before this call"});
    const std::string Name = shortName(*Local);
    offer("release it first",
          insertCall(U, *Bug.Cause,
                     Bug.Line->Events[Bug.Object->Events.front()].anchor(),
                     Local, Name + " = decltype(" + Name + ")()"));
  }

  void reportStatic(const StaticOwner &Bug) {
    warn(Bug.Variable->getLocation(),
         "static %0 outlives '%1', and its memory is released when the library "
         "is gone")
        << Bug.Variable << Bug.Class->Remedy;
    if (Bug.Filled != Bug.Variable->getLocation())
      note(Bug.Filled, "it is given memory here, and nothing takes that away");
    noteRefusal({Bug.Variable->getLocation(),
                 "it must be emptied before the library is shut down"});
  }
};

} // namespace

std::unique_ptr<ClangTidyCheck>
createUseAfterFreeCheck(StringRef CheckName, ClangTidyContext *Context) {
  return std::make_unique<UseAfterFreeCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
