#include "checks/stale-mirror/UncopiedMirrors.h"
#include "checks/analysis/bugs/Accesses.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/kernels/SpelledSpace.h"
#include "checks/analysis/memory/MemberMirrors.h"

namespace clang::tidy::gpu {

static std::optional<UncopiedMirror> asMirrorAccess(Analysis &A, Site At) {
  Unit &U = A.U;
  const auto *Member = dyn_cast<MemberExpr>(At.Node);
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  const Call *Access =
      Field && !U.Sources.isInSystemHeader(Field->getLocation())
          ? elementAccessOf(U, At)
          : nullptr;
  if (!Access)
    return std::nullopt;
  const Site Element{Access->Node, At.In};
  const StringRef Refresh = refreshOfMirror(U, *Field);
  if (Refresh.empty() ||
      spaceOfType(U, Field->getType(), {At.In}).Agreed != Space::Host ||
      !isAccessed(U, Element) ||
      !U.isCompiledFor(Space::Host, Member->getMemberLoc()) ||
      !whetherItRuns(U, Element, Space::Host).isSure())
    return std::nullopt;
  const Origin Missed =
      Origin().askedOf(Elsewhere{Elsewhere::Role::Uncopied, Field}, {});
  return UncopiedMirror{
      Field,
      Member,
      Member->getMemberLoc(),
      At.In,
      U.useOf(Element).writes(),
      Refresh,
      {Proviso::Effect::Brings,
       A.Across.inquire(Usage::HostAccess, {Missed}, lackOfProgram())}};
}

std::vector<UncopiedMirror> findUncopiedMirrors(Analysis &A) {
  std::vector<UncopiedMirror> Found;
  for (const Routine *R : A.U.Code.routines())
    // A header's function may be one that no file calls, and so none offers.
    if (A.Options.AcrossFiles && !R->IsTemplate &&
        A.U.Sources.isInMainFile(R->location()) && !A.Where.runsOnDevice(*R))
      for (const Expr *E : R->Expressions)
        if (const auto Bug = asMirrorAccess(A, {E, R}))
          Found.push_back(*Bug);
  return Found;
}

} // namespace clang::tidy::gpu
