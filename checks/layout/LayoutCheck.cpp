#include "checks/GpuCheck.h"
#include "checks/layout/LayoutAssumptions.h"

namespace clang::tidy::gpu {
namespace {

/// `%0` is the callee. `%1`, `%2` and `%3` are the library's names for the
/// device's default layout, the host's, and a strided one.
StringRef wordingOf(LayoutAssumption::Kind Is) {
  using Kind = LayoutAssumption::Kind;
  switch (Is) {
  case Kind::CopiesSlice:
    return "'%0' cannot copy between host and device a slice that is not "
           "contiguous in a GPU build; copy it to or from a contiguous view on "
           "its own side";
  case Kind::CopiesOtherOrder:
    return "'%0' cannot copy between host and device when one view is '%1' and "
           "the other '%2', as in a GPU build; copy through a mirror, or give "
           "both views one layout";
  case Kind::HoldsSlice:
    return "this slice is strided in a GPU build, and a contiguous view cannot "
           "hold it; hold it in 'auto' or a '%3' view, or declare the sliced "
           "view '%2'";
  case Kind::HoldsOtherOrder:
    return "a view cannot hold another when one is '%1' and the other '%2', as "
           "in a GPU build; use 'auto', or give both views one layout";
  case Kind::WalksRow:
    return "this pointer is used as a row, but in a GPU build the next address "
           "is in another row; index the view or a slice of it, or declare it "
           "'%2'";
  }
  llvm_unreachable("unknown assumption");
}

StringRef firstNameOf(const Patterns &Names) {
  return Names.empty() ? "" : Names.front().text();
}

class LayoutCheck : public GpuCheck {
public:
  using GpuCheck::GpuCheck;

private:
  void inspect(Analysis &A) override {
    for (const LayoutAssumption &Bug : findLayoutAssumptions(A)) {
      const SourceLocation Loc = Bug.Is == LayoutAssumption::Kind::WalksRow
                                     ? Bug.At->Node->getBeginLoc()
                                     : Bug.At->NameLoc;
      if (isFirstAt(Loc))
        report(Bug, Loc);
    }
  }

  void report(const LayoutAssumption &Bug, SourceLocation Loc) {
    const LayoutSet &Names = Bug.Library->Layouts;
    warn(Loc, wordingOf(Bug.Is))
        << shortName(*Bug.At->Callee) << firstNameOf(Names.FirstFastest)
        << firstNameOf(Names.LastFastest) << firstNameOf(Names.Strided);
    if (Bug.Walk.isValid())
      note(Bug.Walk, "it goes on to the next address here");
    if (Bug.Layout.DiffersOnCpu && Bug.Layout.Declared)
      note(Bug.Layout.Declared->getLocation(),
           "'%0' has the device's default layout: '%1' in a GPU build, and "
           "'%2' in a CPU build")
          << shortName(*Bug.Layout.Declared) << firstNameOf(Names.FirstFastest)
          << firstNameOf(Names.LastFastest);
  }
};

} // namespace

std::unique_ptr<ClangTidyCheck> createLayoutCheck(StringRef CheckName,
                                                  ClangTidyContext *Context) {
  return std::make_unique<LayoutCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
