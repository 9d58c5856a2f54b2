#include "checks/analysis/bugs/BuildNeeds.h"
#include "checks/analysis/bugs/HostCalls.h"
#include "checks/analysis/bugs/Ownership.h"
#include "checks/analysis/build/Compilers.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/calls/Resolver.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu {

static std::vector<const Call *>
callsOfKernelsWhere(Analysis &A, llvm::function_ref<bool(const Call &)> Test) {
  Ownership Owner(A);
  std::vector<const Call *> Found;
  for (const auto &[R, Path] : A.Where.deviceCode())
    if (Path.From && Sides::needsMarkers(Path.From) && !R->IsTemplate &&
        Owner.isUsersCode(*R))
      for (const Call *C : R->Calls)
        if (C->Callee && Test(*C) &&
            A.U.isCompiledFor(Space::Device, C->NameLoc) &&
            whetherItRuns(A.U, {C->Node, R}, Space::Device).isSure())
          Found.push_back(C);
  return Found;
}

std::vector<const Call *> findCallsIntoOtherFiles(Analysis &A) {
  Unit &U = A.U;
  // A header that is missing may have held the definition.
  if (U.Context.getDiagnostics().hasErrorOccurred())
    return {};
  return callsOfKernelsWhere(A, [&](const Call &C) {
    const FunctionDecl &Callee = *C.Callee;
    return !U.Sources.isInSystemHeader(Callee.getLocation()) &&
           Callee.getIdentifier() && !Callee.isDefined() &&
           !Callee.getBuiltinID() && !Callee.isPureVirtual() &&
           resolve(U, C).Why == Resolution::Doubt::Unseen &&
           U.Marks.of(Callee).forDevice() &&
           !U.Branches.fileHides(Callee.getLocation(), Callee.getName()) &&
           !U.Branches.fileHides(C.NameLoc, Callee.getName());
  });
}

std::vector<const Call *> findRelaxedConstexprCalls(Analysis &A) {
  if (!A.Options.RelaxedConstexpr)
    return {};
  const llvm::SaveAndRestore Strict(A.Options.RelaxedConstexpr, false);
  return callsOfKernelsWhere(A, [&](const Call &C) {
    // A GPU library that needs the flag gives it to its users.
    const Description *Library = A.U.Name.of(C.Callee).Library;
    return C.Callee->isConstexpr() && (!Library || Library->IsHostOnly) &&
           hostOnlyCalleeOf(A, C) &&
           mayBeBuiltByNvcc(A.U, markerAround(A.U, *C.In).Library, C.NameLoc);
  });
}

} // namespace clang::tidy::gpu
