#include "checks/GpuCheck.h"
#include "checks/analysis/bugs/HostReferences.h"
#include "checks/fixes/hoisting/Hoisting.h"
#include "checks/reference-capture/Reduction.h"

namespace clang::tidy::gpu {
namespace {

class ReferenceCaptureCheck : public GpuCheck {
public:
  using GpuCheck::GpuCheck;

private:
  void inspect(Analysis &A) override {
    for (const KernelReferences &Bug : findHostReferences(A)) {
      std::vector<Occurrence> All;
      All.reserve(Bug.References.size());
      for (const HostReference &Each : Bug.References) {
        const std::string Name = shortName(*Each.Holder);
        All.push_back({Each.Loc,
                       {{}, {}, Each.Depends.isOpen()},
                       Name,
                       "it also refers to the host through '" + Name + "'",
                       Each.Depends});
      }
      reportInGroups(All, [&](size_t Index) {
        report(A, *Bug.In, Bug.References[Index]);
      });
    }
  }

  void report(Analysis &A, const Kernel &In, const HostReference &Held) {
    const bool IsCapture =
        In.Is == Kernel::Kind::Closure && isa<VarDecl>(Held.Holder);
    const KernelFix *Fix = IsCapture ? fixOfCaptures(A, *In.Body) : nullptr;
    reportWithFix(Fix, Held.Loc, [&](ArrayRef<FixItHint> Edits) {
      warn(Held.Loc,
           "kernel %select{uses reference %1, which holds|captures %1 by "
           "reference, so it holds}0 a host address that is invalid on the "
           "device")
          << IsCapture << Held.Holder << Edits;
      noteLaunch(In);
      if (!Held.Depends.isOpen())
        noteOrigin(Held.Referent);
    });
    if (Fix && !Fix->Refused)
      return;
    if (const std::optional<ReductionFix> Sum =
            IsCapture ? makeReduction(A, In) : std::nullopt)
      note(In.Body->location(), "write a reduction: %0")
          << Sum->Code << shareOf(Sum->Edits, Held.Loc);
    else
      note(IsCapture ? In.Body->location() : Held.Holder->getLocation(),
           "%select{hold|capture}0 it by value; return results through device "
           "memory or a reduction")
          << IsCapture;
  }
};

} // namespace

std::unique_ptr<ClangTidyCheck>
createReferenceCaptureCheck(StringRef CheckName, ClangTidyContext *Context) {
  return std::make_unique<ReferenceCaptureCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
