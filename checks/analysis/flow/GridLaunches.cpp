// Launches of __global__ functions, by <<<>>> or by the runtime's calls.
#include "checks/analysis/flow/Paths.h"
#include "checks/analysis/flow/Recorder.h"
#include "checks/analysis/kernels/FunctionLaunches.h"

namespace clang::tidy::gpu::flow {

/// \p Given holds the kernel's own arguments. \p Body is null if not seen.
static void runGrid(Walker &W, Work &Started, const Routine *Body,
                    const Invocation &Given, const Call &Launch) {
  if (W.canSplice(Body, true) &&
      Body->Function->getNumParams() == Given.Arguments.size()) {
    Frame Inner = W.frameFor(*Body, Launch.Node, {});
    Inner.Side = Space::Device;
    Inner.By = &Started;
    Started.Kernel = Body;
    W.splice(Inner, &Given);
    return;
  }
  Started.Doubt = MayNotWrite;
  for (const Value &Each : Given.Arguments) {
    W.escape(Each, Launch.Node);
    if (Each && Each.Object->HasElements)
      W.append(Event::Kind::MayStore, Each, Launch).By = &Started;
  }
}

/// `kernel<<<grid, block, bytes, stream>>>(...)`
static Value recordChevrons(Walker &W, const Invocation &I) {
  const auto *Launch = dyn_cast<CUDAKernelCallExpr>(I.C.Node);
  const CallExpr *Configuration = Launch ? Launch->getConfig() : nullptr;
  const FlowRule *Rule =
      Configuration ? W.U.Name.of(Configuration->getDirectCallee()).Flow
                    : nullptr;
  if (!Rule || !Rule->Queue || *Rule->Queue >= Configuration->getNumArgs() ||
      W.F->Side != Space::Host)
    return recordOpaque(W, I);
  Part Queue;
  for (const auto [Index, Each] : llvm::enumerate(Configuration->arguments()))
    if (const Value Given = W.evaluate(Each); Index == Rule->Queue)
      Queue = queueFrom(W, Each, Given);
  runGrid(W, W.enqueue(I.C.NameLoc, Rule, Queue), resolve(W.U, I.C).Body, I,
          I.C);
  return {};
}

/// `cudaLaunchKernel(kernel, grid, block, arguments)`; null for other calls.
static const Launcher *gridLauncherOf(Unit &U, const Call &C) {
  const NameFacts &Facts = U.Name.of(C.named());
  const Expr *Kernel = Facts.Launches && Facts.Flow
                           ? C.argument(Facts.Launches->Kernel)
                           : nullptr;
  return Kernel && isPointerTyped(Kernel) ? Facts.Launches : nullptr;
}

bool isOnlyArgumentArray(Unit &U, const VarDecl &Variable) {
  if (!Variable.getType()->isArrayType())
    return false;
  const auto Uses = U.Code.usesOf(&Variable);
  return !Uses.empty() && llvm::all_of(Uses, [&](Site At) {
    const Use Used = U.useOf(At);
    const Launcher *Rule =
        Used.Callee ? gridLauncherOf(U, *Used.Callee) : nullptr;
    return Rule && Rule->ArgumentArray == Used.ArgumentIndex;
  });
}

std::optional<Value> recordGridLaunch(Walker &W, const Invocation &I) {
  if (I.C.LaunchesFunction)
    return recordChevrons(W, I);
  const Launcher *Rule = gridLauncherOf(W.U, I.C);
  if (!Rule || W.F->Side != Space::Host)
    return std::nullopt;
  const auto Passed = argumentsPassedOn(I.C, *Rule);
  Call Direct = I.C;
  Direct.Arguments = Passed;
  Invocation Given{Direct, I.Facts};
  if (Rule->ArgumentArray)
    for (const Expr *Each : Passed)
      Given.Arguments.push_back(W.evaluate(Each));
  else
    llvm::append_range(Given.Arguments,
                       ArrayRef(I.Arguments).take_back(Passed.size()));
  const auto Functions = functionsLaunchedBy(W.U, I.C);
  const Routine *Body = Functions.empty()
                            ? nullptr
                            : W.U.Code.routineOf(Functions.front().Function);
  if (Body ? Body->Function->getNumParams() != Passed.size() : Passed.empty())
    W.A.Asked.unjudged(Question::Order, I.C.NameLoc,
                       "it is not followed what this launch gives its kernel");
  runGrid(W, startWork(W, I), Body, Given, I.C);
  return Value();
}

} // namespace clang::tidy::gpu::flow
