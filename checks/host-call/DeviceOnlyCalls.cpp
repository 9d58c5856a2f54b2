#include "checks/host-call/DeviceOnlyCalls.h"
#include "checks/analysis/bugs/Ownership.h"
#include "checks/analysis/build/Compilers.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/kernels/Callables.h"
#include "checks/fixes/Span.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"

namespace clang::tidy::gpu {

/// The marker of `#ifdef GPU __device__ #endif f(int n #ifndef GPU , int thread
/// #endif)` is that of another function.
static bool mayHaveOtherParameters(Unit &U, const FunctionDecl &Function) {
  const FunctionTypeLoc Written = Function.getFunctionTypeLoc();
  return Written &&
         !Span::covering(U, Written.getParensRange()).directives(U).empty();
}

/// Empty unless the function is marked for the device alone in a GPU build.
static std::optional<Marker> deviceOnlyMarkerOf(Analysis &A,
                                                const FunctionDecl &Function) {
  Unit &U = A.U;
  const NameFacts &Facts = U.Name.of(&Function);
  if (Function.isImplicit() || Function.isDefaulted() ||
      Function.hasAttr<CUDAGlobalAttr>() || Facts.IsDeviceApi ||
      (U.Sources.isInSystemHeader(Function.getLocation()) &&
       (!Facts.Library || Facts.Library->Markers.DeviceFunction.empty())))
    return std::nullopt;
  const bool IsLambda = isLambdaCallOperator(&Function);
  const Routine *Body = IsLambda ? U.Code.routineOf(&Function) : nullptr;
  const Marker Marked = Body ? U.markerOf(*Body) : U.Marks.of(Function);
  if (Marked.Runs != Space::Device ||
      (!IsLambda && Function.isConstexpr() && A.Options.RelaxedConstexpr) ||
      llvm::any_of(Function.redecls(), [&](const FunctionDecl *Each) {
        return U.Branches.ofToken(Each->getLocation()) != LeftOut::No ||
               mayHaveOtherParameters(U, *Each);
      }))
    return std::nullopt;
  return Marked;
}

/// The function that the call runs, or the lambda that it gives to a host loop.
static const FunctionDecl *runOnHostBy(Unit &U, const Call &C) {
  const Launcher *Loop = U.Name.of(C.named()).Launches;
  if (!Loop)
    return C.Candidates.size() == 1 &&
                   (C.Callee || isa<RecoveryExpr>(C.Node)) &&
                   !C.LaunchesFunction
               ? C.named()
               : nullptr;
  if (Loop->Where == Launcher::Placement::Host)
    for (const Expr *Argument : C.Arguments)
      for (const Callable &Each : callablesOf(U, {Argument, C.In}))
        if (Each.Class->isLambda() && Each.Callers.empty() && !Each.IsEmbedded)
          return Each.Class->getLambdaCallOperator();
  return nullptr;
}

/// A GPU build may make a kernel of what is a plain loop or call here:
/// `MY_FORALL(i, n, f(i))`, or `body(i)` in a wrapper.
static bool mayBeInKernelOnGpu(Unit &U, const Call &C) {
  const Routine &Outermost = C.In->outermost();
  const bool CallsGivenObject = C.named()->getOverloadedOperator() == OO_Call &&
                                Outermost.Function &&
                                Outermost.Function->isTemplateInstantiation();
  return CallsGivenObject || U.Branches.hides(Outermost.range()) ||
         (C.In->Lambda && C.In->location().isMacroID() &&
          U.markerOf(*C.In).Runs == Space::None) ||
         llvm::any_of(U.Macro.callsAround(C.NameLoc), [&](const MacroCall &M) {
           return U.Branches.byConditionals(M.Definition) != LeftOut::No;
         });
}

static bool isInInstantiation(const Routine &R) {
  return (R.Function && R.Function->isTemplateInstantiation()) ||
         (R.Parent && isInInstantiation(*R.Parent));
}

std::vector<DeviceOnlyCall> findDeviceOnlyCalls(Analysis &A, bool ForNvcc) {
  Unit &U = A.U;
  Ownership Owner(A);
  std::vector<DeviceOnlyCall> Found;
  if (U.Context.getLangOpts().isSYCL())
    return Found;
  for (const Routine *R : U.Code.routines()) {
    // An initialiser runs on the side that makes its object.
    if (R->IsTemplate || !R->Function || R->Calls.empty())
      continue;
    for (const Call *C : R->Calls) {
      const FunctionDecl *Callee = runOnHostBy(U, *C);
      const auto Marked =
          Callee ? deviceOnlyMarkerOf(A, *Callee) : std::nullopt;
      if (!Marked)
        continue;
      const Marker Around = markerAround(U, *R);
      if (Around.Runs == Space::Device || Around.Runs == Space::Unknown)
        break;
      if (!Owner.isUsersCode(*R) || mayBeInKernelOnGpu(U, *C) ||
          !U.isCompiledFor(Space::Host, C->NameLoc) ||
          !existsInPass(U, *R, Space::Host))
        continue;
      // Compilers reject such a call, but in a template it fails when it runs.
      const bool IsRejected = Callee == C->named() && !isInInstantiation(*R);
      if (!(IsRejected ? whetherItIsCompiled(U, {C->Node, R})
                       : whetherItRuns(U, {C->Node, R}, Space::Host))
               .isSure())
        continue;
      if (A.Where.runsOnHost(*R) && Around.Runs == Space::None)
        Found.push_back({C, Callee, *Marked});
      else if (U.markerOf(*R).Runs == Space::Both &&
               ((!R->Lambda && A.Where.runsOnHost(*R)) ||
                (IsRejected && ForNvcc &&
                 mayBeBuiltByNvcc(U, Around.Library, C->NameLoc))))
        Found.push_back({C, Callee, *Marked, true});
    }
  }
  return Found;
}

} // namespace clang::tidy::gpu
