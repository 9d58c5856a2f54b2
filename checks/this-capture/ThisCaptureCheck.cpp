#include "checks/GpuCheck.h"
#include "checks/analysis/bugs/Flaws.h"
#include "checks/fixes/Transfers.h"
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
    else if (!followsInGroup() && !ignoresItsObject(A.U, At))
      note(At.Loc, "%0") << remedyFor(A, Bug, Fix);
  }

  /// For the use that stands in the way of the fix, if it is one.
  static std::string remedyFor(Analysis &A, const ThisCapture &Bug,
                               const KernelFix &Fix) {
    const auto *Blamed = llvm::find_if(Bug.Uses, [&](const ThisUse &Each) {
      return Fix.Refused && Each.Loc == Fix.Refused->Loc;
    });
    const ThisUse &Used = Blamed == Bug.Uses.end() ? Bug.Uses.front() : *Blamed;
    if (!Used.Member)
      return "copy the members that the kernel needs into locals, and pass "
             "those";
    if (const std::string Name = shortName(*Used.Member);
        Used.Member->getAsFunction())
      return "make '" + Name +
             "' static, and pass it copies of the members that it needs: " +
             Name + "(..., local)";
    const QualType Type = knownTypeOf(Used.At.Node);
    if (A.U.useOf(Used.At).writes() && !Type->isPointerType() &&
        !A.U.Name.handleOf(Type))
      return wayBack(A, Used.At, Bug.kernel());
    return FlawFinder(A.U).find(Type) ||
                   A.Origin.pointeeOnDevice(Used.At, Space::Host).Memory ==
                       Space::Host
               ? wayToDevice(A, Used.At, &Bug.kernel())
               : copyIntoLocal(A.U, *Used.At.Node);
  }

  static std::string describe(Unit &U, const ThisUse &Used) {
    if (!Used.Member)
      return "uses";
    const char *Verb =
        U.useOf(Used.At).writes() ? "writes member '" : "reads member '";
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
