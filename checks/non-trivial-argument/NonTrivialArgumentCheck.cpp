#include "checks/GpuCheck.h"
#include "checks/analysis/bugs/UnsafeCopies.h"
#include "checks/fixes/hoisting/Hoisting.h"
#include "checks/support/LLVMVersions.h"

namespace clang::tidy::gpu {
namespace {

class NonTrivialArgumentCheck : public GpuCheck {
public:
  NonTrivialArgumentCheck(StringRef Name, ClangTidyContext *Context)
      : GpuCheck(Name, Context),
        Strict(Options.getLocalOrGlobal("Strict", false)) {}

  void storeOptions(ClangTidyOptions::OptionMap &Into) override {
    GpuCheck::storeOptions(Into);
    Options.store(Into, "Strict", Strict);
  }

private:
  void inspect(Analysis &A) override {
    const std::vector<UnsafeCopy> Copies = findUnsafeCopies(A, Strict);
    const SourceManager &Sources = A.U.Sources;
    std::vector<Occurrence> All;
    // Every kernel of a project may take the same struct with an unused string
    // in it. That has one remedy, so it is one warning per file.
    for (const UnsafeCopy &Copy : Copies) {
      const CXXRecordDecl *Class = recordOf(Copy.Type);
      const FileID File = Sources.getFileID(Sources.getFileLoc(Copy.Loc));
      All.push_back(
          {Copy.Loc,
           Copy.IsUntouched && Class
               ? GroupKey{Sources.getLocForStartOfFile(File),
                          Class->getLocation(),
                          safeFixOf(A, Copy) ? 2U : Copy.Depends.isOpen()}
               : GroupKey{Copy.Loc, {}, 0},
           std::to_string(Sources.getFileOffset(Sources.getFileLoc(Copy.Loc))),
           "this kernel copies it too, and does not touch that field either",
           Copy.Depends});
    }
    // A group's one warning carries the edits of all its kernels.
    std::map<GroupKey, KernelFix> Fixes;
    std::set<std::pair<GroupKey, SourceLocation>> Statements;
    for (const auto [Copy, Each] : llvm::zip(Copies, All))
      if (const KernelFix *Own = safeFixOf(A, Copy);
          Own &&
          Statements
              .emplace(Each.Group, Own->Edits.front().RemoveRange.getBegin())
              .second) {
        KernelFix &Joint = Fixes[Each.Group];
        llvm::append_range(Joint.Edits, Own->Edits);
        llvm::append_range(Joint.Unjudged, Own->Unjudged);
        llvm::append_range(Joint.Inquiries, Own->Inquiries);
      }
    reportInGroups(All, [&](size_t Index) {
      const auto Fix = Fixes.find(All[Index].Group);
      reportWithFix(
          Fix == Fixes.end() ? nullptr : &Fix->second, All[Index].Loc,
          [&](ArrayRef<FixItHint> Edits) { report(A, Copies[Index], Edits); });
    });
  }

  static const KernelFix *safeFixOf(Analysis &A, const UnsafeCopy &Copy) {
    const KernelFix *Fix =
        Copy.Is == UnsafeCopy::Kind::Capture && Copy.Named &&
                !Copy.Depends.isOpen()
            ? fixOfCapturedLocal(A, *Copy.In->Body, *Copy.Named)
            : nullptr;
    return Fix && !Fix->Refused ? Fix : nullptr;
  }

  void report(Analysis &A, const UnsafeCopy &Copy, ArrayRef<FixItHint> Edits) {
    const Flaw &Broken = Copy.Broken;
    warn(Copy.Loc, "%select{kernel argument|captured variable|functor|captured "
                   "'*this'}0%1 of "
                   "type '%2' is copied to the device byte by byte, but it %3")
        << Copy.Is << (Copy.Named ? " '" + shortName(*Copy.Named) + "'" : "")
        << nameOf(A, Copy.Type) << describe(Broken.Is) << Edits;
    noteLaunch(*Copy.In);
    const SourceLocation Last = noteSteps(A, Broken, Copy.Loc);
    if (!Broken.Unseen && (Broken.Loc.isValid() || !Broken.Steps.empty()))
      note(Broken.Loc.isValid() ? Broken.Loc : Last, "'%0' %1")
          << nameOf(A, Broken.Type) << describe(Broken.Is);
    if (!Broken.Steps.empty() && Copy.Is == UnsafeCopy::Kind::Capture)
      note(Copy.Loc,
           "if the kernel needs only other fields, copy those into locals");
    if (!Broken.Remedy.empty())
      note(Last, "in place of '%0', %1")
          << nameOf(A, Broken.Type) << Broken.Remedy;
  }

  /// Returns the last place in the user's code.
  SourceLocation noteSteps(Analysis &A, const Flaw &Broken,
                           SourceLocation Loc) {
    for (const Flaw::Step &Step : Broken.Steps) {
      if (Step.Loc.isValid() && !A.U.Sources.isInSystemHeader(Step.Loc))
        Loc = Step.Loc;
      note(Loc, "'%0' %select{has field '%3' of type|derives from|has elements "
                "of type|"
                "holds its template argument}1 '%2'")
          << nameOf(A, Step.Outer) << Step.Is << nameOf(A, Step.Inner)
          << (Step.Field ? Step.Field->getName() : "");
    }
    return Loc;
  }

  static std::string nameOf(Analysis &A, QualType Type) {
    return Type.getUnqualifiedType().getAsString(
        A.U.Context.getPrintingPolicy());
  }

  static StringRef describe(Flaw::Kind Is) {
    switch (Is) {
    case Flaw::Kind::OwnsHostMemory:
      return "owns memory that only the host can manage";
    case Flaw::Kind::FreesInDestructor:
      return "frees memory in its destructor";
    case Flaw::Kind::PointsIntoItself:
      return "points into itself";
    case Flaw::Kind::HasVirtualBase:
      return "has a virtual base, which is found through a host table";
    case Flaw::Kind::IsNarrowerOnDevice:
      return "has another format under nvcc, whose device code reads a "
             "'double'";
    case Flaw::Kind::IsNotTriviallyCopyable:
      return "is not trivially copyable";
    }
    llvm_unreachable("unknown flaw");
  }

  const bool Strict;
};

} // namespace

std::unique_ptr<ClangTidyCheck>
createNonTrivialArgumentCheck(StringRef CheckName, ClangTidyContext *Context) {
  return std::make_unique<NonTrivialArgumentCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
