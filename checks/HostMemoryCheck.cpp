#include "checks/GpuCheck.h"
#include "checks/fixes/MemoryRemedy.h"

namespace clang::tidy::gpu {
namespace {

class HostMemoryCheck : public GpuCheck {
public:
  using GpuCheck::GpuCheck;

private:
  void inspect(Analysis &A) override {
    llvm::DenseSet<SourceLocation> Remedied;
    for (const WrongMemory &Bug : findWrongMemory(A)) {
      const SourceLocation Loc = bare(Bug.Through.Node)->getExprLoc();
      if (!isFirstAt(Loc))
        continue;
      const bool OnHost = Bug.Side == Space::Host;
      const std::string Who =
          Bug.By ? "'" + shortName(*Bug.By->named()) + "'" : "code";
      warn(Loc,
           "%0 on the %select{device|host}1 %select{reaches "
           "%select{host|device}1 memory "
           "through '%3'|uses '%3', which is in %select{host|device}1 memory}2")
          << Who << OnHost << Bug.IsDirect
          << textOf(A.U, *bare(Bug.Through.Node));
      if (!OnHost && !Bug.By)
        noteWayTo(*Bug.Through.In);
      noteOrigin(Bug.Memory);
      if (const std::optional<MemoryRemedy> Remedy = remedyFor(A, Bug);
          Remedy &&
          Remedied.insert(Remedy->Edits.back().RemoveRange.getBegin()).second)
        note(Remedy->Loc, "%0") << Remedy->Advice << ArrayRef(Remedy->Edits);
    }
  }

  /// On one line, as written.
  static std::string textOf(Unit &U, const Expr &E) {
    std::string Text;
    llvm::raw_string_ostream Stream(Text);
    PrintingPolicy Policy = U.Context.getPrintingPolicy();
    Policy.SuppressImplicitBase = true;
    E.printPretty(Stream, nullptr, Policy, 0, " ");
    return Text;
  }
};

} // namespace

std::unique_ptr<ClangTidyCheck>
createHostMemoryCheck(StringRef CheckName, ClangTidyContext *Context) {
  return std::make_unique<HostMemoryCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
