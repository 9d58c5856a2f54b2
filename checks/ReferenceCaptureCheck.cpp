#include "checks/GpuCheck.h"
#include "checks/analysis/bugs/HostReferences.h"

namespace clang::tidy::gpu {
namespace {

class ReferenceCaptureCheck : public GpuCheck {
public:
  using GpuCheck::GpuCheck;

private:
  void inspect(Analysis &A) override {
    for (const auto &[In, References] : findHostReferences(A)) {
      const HostReference &First = References.front();
      if (!isFirstAt(First.Loc))
        continue;
      const bool IsCapture =
          In->Is == Kernel::Kind::Closure && isa<VarDecl>(First.Holder);
      warn(First.Loc,
           "kernel %select{uses reference %1, which holds|captures %1 by "
           "reference, "
           "so it holds}0 a host address that is invalid on the device")
          << IsCapture << First.Holder;
      noteLaunch(*In);
      noteOrigin(First.Referent);
      for (const HostReference &Other : llvm::drop_begin(References))
        note(Other.Loc, "it also refers to the host through %0")
            << Other.Holder;
      note(IsCapture ? In->Body->location() : First.Holder->getLocation(),
           "%select{hold|capture}0 it by value; return results through device "
           "memory or a reduction")
          << IsCapture;
    }
  }
};

} // namespace

std::unique_ptr<ClangTidyCheck>
createReferenceCaptureCheck(StringRef CheckName, ClangTidyContext *Context) {
  return std::make_unique<ReferenceCaptureCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
