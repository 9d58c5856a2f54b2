#include "checks/GpuCheck.h"
#include "checks/index-range/OutOfRange.h"

namespace clang::tidy::gpu {
namespace {

class IndexRangeCheck : public GpuCheck {
public:
  using GpuCheck::GpuCheck;

private:
  void inspect(Analysis &A) override {
    const std::vector<OutOfRange> Bugs = findOutOfRange(A);
    std::vector<Occurrence> All;
    All.reserve(Bugs.size());
    for (const OutOfRange &Bug : Bugs)
      All.push_back({Bug.Loc,
                     {Bug.From->Body->location(), {}, Bug.Fault},
                     {},
                     {},
                     Bug.Depends});
    reportInGroups(All, [&](size_t Index) { report(Bugs[Index]); });
  }

  static std::string indexOf(const OutOfRange &Found) {
    if (Found.Index == Found.Value)
      return Found.Index + " is";
    return Found.Index + " is " + Found.Value +
           (Found.Witness.empty() ? "," : " at " + Found.Witness + ",");
  }

  static std::string boundsOf(const OutOfRange &Found) {
    if (Found.Extent.empty())
      return "which starts at " + Found.First;
    if (Found.First == "0")
      return "whose extent is " + Found.Extent;
    return "which runs from " + Found.First + " to " + Found.Last;
  }

  void report(const OutOfRange &Found) {
    warn(Found.Loc, "index %0 outside %select{|dimension %2 of }1'%3', %4; the "
                    "device silently reaches other memory")
        << indexOf(Found) << Found.Dimension.has_value()
        << Found.Dimension.value_or(0) << Found.Array << boundsOf(Found);
    for (const auto &[Loc, Callee] : Found.Calls)
      note(Loc, "reached through this call to '%0'") << shortName(*Callee);
    noteLaunch(*Found.From);
    for (const auto &[Loc, Callee] : Found.HostCalls)
      if (Loc != Found.From->Launched.Loc)
        note(Loc, "with the arguments of this call to '%0'")
            << shortName(*Callee);
    if (Found.Origin.isValid())
      note(Found.Origin, "the array gets its size here");
    // The index is in the kernel's terms, so a guard goes there.
    if (!followsInGroup() && !llvm::all_of(Found.Index, llvm::isDigit))
      note(Found.Calls.empty() ? Found.Loc : Found.Calls.back().first,
           "change the range of the launch or the size of the array, or guard "
           "the access: if (%0 <= %1%select{ && %1 <= %2|}3)")
          << Found.First << Found.Index << Found.Last << Found.Last.empty();
  }
};

} // namespace

std::unique_ptr<ClangTidyCheck>
createIndexRangeCheck(StringRef CheckName, ClangTidyContext *Context) {
  return std::make_unique<IndexRangeCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
