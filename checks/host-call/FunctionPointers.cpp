#include "checks/host-call/FunctionPointers.h"
#include "checks/analysis/bugs/Excuses.h"
#include "checks/analysis/bugs/HostCalls.h"
#include "checks/analysis/bugs/Ownership.h"

namespace clang::tidy::gpu {

/// The `rule` of `rule(x)` or `(object.*rule)(x)`, or null.
static const Expr *pointerCalledBy(const Call &C) {
  const auto *Plain = dyn_cast<CallExpr>(C.Node);
  if (!Plain || !C.Candidates.empty() || Plain->isInstantiationDependent())
    return nullptr;
  const Expr *Callee = bare(Plain->getCallee());
  if (const auto *Bound = dyn_cast<BinaryOperator>(Callee);
      Bound && Bound->isPtrMemOp())
    return Bound->getRHS();
  return isa<CXXPseudoDestructorExpr>(Callee) ? nullptr : Callee;
}

static bool leadsToHostCode(Analysis &A, const Origin &Code) {
  return Code.Memory == Space::Host ||
         (Code.Memory == Space::Device &&
          llvm::all_of(Code.sources(), [&](const auto &Each) {
            const auto *Function = dyn_cast_or_null<FunctionDecl>(Each->Named);
            return Each->From == Origin::Source::Code && Function &&
                   isHostOnly(A, *Function);
          }));
}

static std::optional<HostPointerCall>
judgePointerCall(Analysis &A, const Call &C, Site Pointer) {
  Origin Code = A.Origin.pointeeOf(Pointer, Space::Device);
  if (!happensForEveryCaller(A, {C.Node, C.In}, Space::Device))
    Code.Passed.clear();
  if (const auto *One = llvm::find_if(
          Code.Passed,
          [&](const auto &Each) { return leadsToHostCode(A, *Each); });
      One != Code.Passed.end())
    Code = Origin(**One);
  const bool IsWrong = leadsToHostCode(A, Code);
  const Reach Runs = whetherItRuns(A.U, {C.Node, C.In}, Space::Device);
  if (IsWrong && !Runs.isSure())
    A.Asked.unjudged(Question::IndirectCall, C.NameLoc, Runs.Reason, Runs.Loc);
  else if (Code.isKnown())
    A.Asked.judged(Question::IndirectCall, C.NameLoc);
  else
    A.Asked.unjudged(Question::IndirectCall, C.NameLoc, Code.reason(),
                     Code.DoubtLoc);
  if (!Runs.isSure())
    return std::nullopt;
  A.Across.leaveOpen(Usage::DeviceCall, C.NameLoc,
                     {IsWrong ? Origin::unknown() : Code});
  if (IsWrong && !Code.dependsOnOtherFiles())
    return HostPointerCall{&C, Code};
  if (!IsWrong && !mayProveWrong(Code, Space::Device))
    return std::nullopt;
  return HostPointerCall{
      &C,
      Code,
      {IsWrong ? Proviso::Effect::Withdraws : Proviso::Effect::Brings,
       A.Across.inquire(Usage::DeviceCall, {Code})}};
}

std::vector<HostPointerCall> findHostPointerCalls(Analysis &A) {
  Ownership Owner(A);
  std::vector<HostPointerCall> Found;
  for (const Routine *R : llvm::make_first_range(A.Where.deviceCode()))
    for (const Call *C : R->Calls)
      if (const Site Pointer{pointerCalledBy(*C), R};
          Pointer.Node && Owner.isUsersCode(*R) &&
          A.U.isCompiledFor(Space::Device, C->NameLoc))
        if (const auto Bug = judgePointerCall(A, *C, Pointer);
            Bug && !Owner.crossedBadly(Pointer))
          Found.push_back(*Bug);
  return Found;
}

} // namespace clang::tidy::gpu
