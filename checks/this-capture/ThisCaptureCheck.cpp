#include "checks/GpuCheck.h"
#include "checks/fixes/hoisting/Hoisting.h"
#include "checks/this-capture/ObjectCopy.h"

namespace clang::tidy::gpu {
namespace {

class ThisCaptureCheck : public GpuCheck {
public:
  using GpuCheck::GpuCheck;

private:
  void inspect(Analysis &A) override {
    for (ThisCapture &Bug : findThisCaptures(A)) {
      // The warning goes to a use that does harm.
      std::stable_partition(
          Bug.Uses.begin(), Bug.Uses.end(),
          [&](const ThisUse &Used) { return !ignoresItsObject(A.U, Used); });
      std::vector<Occurrence> All;
      All.reserve(Bug.Uses.size());
      for (const ThisUse &Used : Bug.Uses)
        All.push_back({Used.Loc,
                       {},
                       Used.Member ? shortName(*Used.Member) : "",
                       "it also " + describe(A.U, Used) + " 'this'",
                       Bug.Depends});
      reportInGroups(All, [&](size_t Index) {
        report(A, Bug, Bug.Uses[Index], *fixOfObject(A, *Bug.kernel().Body));
      });
    }
  }

  void report(Analysis &A, const ThisCapture &Bug, const ThisUse &At,
              const KernelFix &Fix) {
    reportWithFix(&Fix, At.Loc, [&](ArrayRef<FixItHint> Edits) {
      warn(At.Loc,
           "kernel %0 'this', a host pointer that is invalid on the device")
          << describe(A.U, At) << Edits;
      noteLaunch(Bug.kernel());
    });
    if (!Fix.Advice.empty())
      return;

    llvm::DenseSet<const NamedDecl *> Seen;
    for (const ThisUse &Used : Bug.Uses)
      if (Seen.insert(Used.Member).second && ignoresItsObject(A.U, Used))
        note(Used.Member->getLocation(),
             "'%0' uses no member, so the call happens to work; make it static")
            << shortName(*Used.Member);

    if (const std::optional<ObjectCopyFix> Copy =
            followsInGroup() ? std::nullopt : captureObjectCopy(A, Bug))
      note(Bug.kernel().Body->location(),
           "use '%0' to give the kernel a copy of the object, if that is "
           "cheap and safe to copy")
          << Copy->Spelling << Copy->Edit;
  }

  static std::string describe(Unit &U, const ThisUse &Used) {
    if (!Used.Member)
      return "uses";
    const Use::Kind How = U.useOf(Used.At).How;
    const bool Writes =
        How == Use::Kind::Assigned || How == Use::Kind::Modified;
    const char *Verb = Writes ? "writes member '" : "reads member '";
    return (Used.Member->getAsFunction() ? "calls method '" : Verb) +
           shortName(*Used.Member) + "' through";
  }

  static bool ignoresItsObject(Unit &U, const ThisUse &Used) {
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Used.Member);
    const Routine *Body =
        Method && !Method->isVirtual() ? U.Code.routineOf(Method) : nullptr;
    return Body && thisUsesOf(U, *Body).empty();
  }
};

} // namespace

std::unique_ptr<ClangTidyCheck>
createThisCaptureCheck(StringRef CheckName, ClangTidyContext *Context) {
  return std::make_unique<ThisCaptureCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
