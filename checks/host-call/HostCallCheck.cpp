#include "checks/GpuCheck.h"
#include "checks/fixes/Marking.h"
#include "checks/fixes/hoisting/Hoisting.h"
#include "checks/host-call/UnmarkedDeclarations.h"

namespace clang::tidy::gpu {
namespace {

class HostCallCheck : public GpuCheck {
public:
  HostCallCheck(StringRef Name, ClangTidyContext *Context)
      : GpuCheck(Name, Context),
        EveryDeclaration(Options.getLocalOrGlobal("EveryDeclaration", false)) {}

  void storeOptions(ClangTidyOptions::OptionMap &Into) override {
    GpuCheck::storeOptions(Into);
    Options.store(Into, "EveryDeclaration", EveryDeclaration);
  }

private:
  void inspect(Analysis &A) override {
    const std::vector<HostCall> Bugs = findHostCalls(A);
    std::vector<Occurrence> All;
    All.reserve(Bugs.size());
    // One marker mends all calls of the user's function.
    for (const HostCall &Bug : Bugs) {
      const SourceLocation Declared =
          Bug.Callee->getCanonicalDecl()->getLocation();
      const KernelFix *Copy = copyInPlaceOf(A, Bug);
      All.push_back(
          {Bug.Loc,
           {A.U.Sources.isInSystemHeader(Declared) ? Bug.Loc : Declared,
            Copy ? Copy->Loc : SourceLocation(), 0}});
    }
    std::map<const FunctionDecl *, OrRefusal<MarkingFix>> Fixes;
    reportInGroups(All, [&](size_t Index) {
      const HostCall &Bug = Bugs[Index];
      if (!followsInGroup() || !Fixes.count(Bug.Callee)) {
        SmallVector<HostCall, 1> Here{Bug};
        llvm::copy_if(
            Bugs, std::back_inserter(Here),
            [&](const HostCall &Other) { return Other.Loc == Bug.Loc; });
        Fixes[Bug.Callee] = markCallees(A, Here);
      }
      report(A, Bug, Fixes[Bug.Callee]);
    });
    if (EveryDeclaration)
      for (const UnmarkedDeclaration &Bug : findUnmarkedDeclarations(A.U))
        if (isFirstAt(Bug.Unmarked->getLocation()))
          report(Bug);
  }

  /// `Config::instance().floor` needs a copy, and no marker.
  static const KernelFix *copyInPlaceOf(Analysis &A, const HostCall &Bug) {
    for (const Call *C :
         Bug.Caller ? ArrayRef(Bug.Caller->Calls) : ArrayRef<const Call *>())
      if (C->Callee == Bug.Callee && C->NameLoc == Bug.Loc)
        if (const KernelFix *Fix = fixOfHostRead(A, {C->Node, C->In});
            Fix && !Fix->Advice.empty())
          return Fix;
    return nullptr;
  }

  void report(const UnmarkedDeclaration &Bug) {
    warn(Bug.Unmarked->getLocation(),
         "this declaration of '%0' lacks the marker of another; hipcc and "
         "Clang reject that")
        << qualifiedName(*Bug.Unmarked);
    note(Bug.Marked->getLocation(), "this one is marked%select{ with '%1'|}0")
        << Bug.Marker.empty() << Bug.Marker;
  }

  void report(Analysis &A, const HostCall &Bug,
              const OrRefusal<MarkingFix> &Fix) {
    const KernelFix *Copy = copyInPlaceOf(A, Bug);
    const auto *Marked = Copy ? nullptr : std::get_if<MarkingFix>(&Fix);
    const std::string Name = qualifiedName(*Bug.Callee);
    warn(Bug.Loc, "device code calls '%0', which has no device marker and "
                  "exists only on the host")
        << Name
        << shareOf(Copy     ? Copy->safeEdits()
                   : Marked ? ArrayRef(Marked->Edits)
                            : ArrayRef<FixItHint>(),
                   Bug.Loc);
    if (Bug.Caller)
      noteWayTo(*Bug.Caller);

    const SourceLocation Declared = Bug.Callee->getLocation();
    if (Copy && Copy->Refused)
      noteRefusal(*Copy->Refused);
    if (Copy)
      note(Copy->Loc, "%0")
          << Copy->Advice << shareOf(Copy->usualEdits(), Bug.Loc);
    else if (Marked)
      note(Declared, "mark '%0' with '%1'") << Name << Marked->Marker;
    else if (!A.U.Sources.isInSystemHeader(Declared))
      noteRefusal(*std::get_if<Refusal>(&Fix));
  }

  const bool EveryDeclaration;
};

} // namespace

std::unique_ptr<ClangTidyCheck> createHostCallCheck(StringRef CheckName,
                                                    ClangTidyContext *Context) {
  return std::make_unique<HostCallCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
