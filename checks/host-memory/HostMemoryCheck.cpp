#include "checks/GpuCheck.h"
#include "checks/fixes/hoisting/Hoisting.h"
#include "checks/host-memory/MemoryRemedy.h"

namespace clang::tidy::gpu {
namespace {

class HostMemoryCheck : public GpuCheck {
public:
  using GpuCheck::GpuCheck;

private:
  void inspect(Analysis &A) override {
    const std::vector<WrongMemory> Bugs = findWrongMemory(A);
    std::vector<Occurrence> All;
    All.reserve(Bugs.size());
    for (const WrongMemory &Bug : Bugs)
      All.push_back({bare(Bug.Through.Node)->getExprLoc(),
                     {Bug.Within, Bug.Memory.Loc, remedyKeyOf(A, Bug)},
                     "",
                     "",
                     Bug.Depends});
    reportInGroups(
        All, [&](size_t Index) { report(A, Bugs[Index], All[Index].Loc); });
  }

  static const KernelFix *fixFor(Analysis &A, const WrongMemory &Bug) {
    return Bug.evaluatedOn() == Space::Device && !Bug.Depends.isOpen()
               ? fixOfHostRead(A, Bug.Through)
               : nullptr;
  }

  /// Tells apart the uses of one allocation that need different edits.
  static unsigned remedyKeyOf(Analysis &A, const WrongMemory &Bug) {
    const KernelFix *Fix = fixFor(A, Bug);
    return !Fix || Fix->Advice.empty() ? Bug.Depends.isOpen()
                                       : 2 + Fix->isUsual();
  }

  void report(Analysis &A, const WrongMemory &Bug, SourceLocation Loc) {
    const bool OnHost = Bug.Side == Space::Host;
    if (const CallRule *Rule =
            Bug.By ? A.U.Name.of(Bug.By->named()).Rule : nullptr;
        Rule && (Rule->Direction || Rule->ToSide != Space::None)) {
      warn(Loc, "the direction of '%0' says that '%1' is %select{device|host}2 "
                "memory, but it is %select{host|device}2 memory")
          << shortName(*Bug.By->named())
          << textOf(*bare(Bug.Through.Node), A.U.Context) << OnHost;
      if (!Bug.Depends.isOpen())
        noteOrigin(Bug.Memory);
      return;
    }
    const KernelFix *Fix = fixFor(A, Bug);
    const std::string Who =
        Bug.By ? "'" + shortName(*Bug.By->named()) + "'" : "code";
    reportWithFix(Fix, Loc, [&](ArrayRef<FixItHint> Edits) {
      warn(Loc,
           "%0 on the %select{device|host}1 %select{reaches "
           "%select{host|device}1 memory "
           "through '%3'|uses '%3', which is in %select{host|device}1 memory}2")
          << Who << OnHost << Bug.IsDirect
          << textOf(*bare(Bug.Through.Node), A.U.Context) << Edits;
      if (!OnHost && !Bug.By)
        noteWayTo(*Bug.Through.In);
      if (!Bug.Depends.isOpen())
        noteOrigin(Bug.Memory);
    });
    if (followsInGroup() || (Fix && !Fix->Advice.empty()))
      return;
    const MemoryRemedy Remedy = remedyFor(A, Bug);
    note(Remedy.Loc, "%0") << Remedy.Advice << shareOf(Remedy.Edits, Loc);
  }
};

} // namespace

std::unique_ptr<ClangTidyCheck>
createHostMemoryCheck(StringRef CheckName, ClangTidyContext *Context) {
  return std::make_unique<HostMemoryCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
