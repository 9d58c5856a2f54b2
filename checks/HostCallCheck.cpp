#include "checks/GpuCheck.h"
#include "checks/fixes/Marking.h"

namespace clang::tidy::gpu {
namespace {

class HostCallCheck : public GpuCheck {
public:
  using GpuCheck::GpuCheck;

private:
  void inspect(Analysis &A) override {
    Marking Markers(A);
    for (const HostCall &Bug : findHostCalls(A))
      if (isFirstAt(Bug.Loc))
        report(A, Bug, Markers.mark(Bug));
  }

  void report(Analysis &A, const HostCall &Bug,
              const OrRefusal<MarkingFix> &Fix) {
    const auto *Marked = std::get_if<MarkingFix>(&Fix);
    const std::string Name = qualifiedName(*Bug.Callee);
    warn(Bug.Loc, "device code calls '%0', which has no device marker and "
                  "exists only on the host")
        << Name << (Marked ? ArrayRef(Marked->Edits) : ArrayRef<FixItHint>());
    if (Bug.Caller)
      noteWayTo(*Bug.Caller);

    const SourceLocation Declared = Bug.Callee->getLocation();
    if (Marked)
      note(Declared, "mark '%0' with '%1'") << Name << Marked->Marker;
    else if (!A.U.Sources.isInSystemHeader(Declared))
      noteRefusal(*std::get_if<Refusal>(&Fix));
    if (Marked && Marked->Edits.empty())
      note(Declared, FixedWithEarlierNote);
  }
};

} // namespace

std::unique_ptr<ClangTidyCheck> createHostCallCheck(StringRef CheckName,
                                                    ClangTidyContext *Context) {
  return std::make_unique<HostCallCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
