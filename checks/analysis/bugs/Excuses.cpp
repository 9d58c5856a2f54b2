#include "checks/analysis/bugs/Excuses.h"
#include "checks/analysis/kernels/SpelledSpace.h"
#include "checks/analysis/kernels/Variants.h"
#include "checks/analysis/program/Errors.h"

namespace clang::tidy::gpu {

/// Whether a template's caller gave it both this memory and a policy that
/// could not be read.
static bool callerPicksSide(Analysis &A, const Routine &In,
                            const WrongMemory &Wrong) {
  Unit &U = A.U;
  const Origin &Memory = Wrong.Memory;
  const Kernel *From = A.Where.deviceCode().lookup(&In).From;
  const Call *Launch = From ? From->Launched.Launcher : nullptr;
  const Launcher *Rule = Launch ? U.Name.of(Launch->named()).Launches : nullptr;
  if (!Rule || Rule->Where != Launcher::Placement::Policy ||
      Memory.From == Origin::Source::Global)
    return false;
  const Routine &Function =
      (From->Launched.Callers.empty() ? Launch : From->Launched.Callers.back())
          ->In->outermost();
  // Without a scope, only a space that the template spells itself is read.
  const bool IsOwnMemory =
      U.Sources.isPointWithin(Memory.Loc, Function.range().getBegin(),
                              Function.range().getEnd()) &&
      (Memory.From != Origin::Source::Type ||
       spaceOfValue(U, Wrong.Through.Node, {}).Agreed == Space::Host);
  if (!Function.Function || !Function.Function->isTemplateInstantiation() ||
      IsOwnMemory)
    return false;
  const Spelling Policy = spaceOfCall(U, *Launch, Launch->Arguments.size(),
                                      {Launch->In, From->Launched.Callers});
  return Policy.Agreed == Space::Unknown && !Policy.SomewhereDevice;
}

/// Whether the kernel is on the device by its marker alone, while its library's
/// host memory may be swapped along with its policy, as `seq_reduce` is.
static bool changesWithPolicy(Analysis &A, const Routine &In,
                              const WrongMemory &Wrong) {
  Unit &U = A.U;
  const Kernel *From = A.Where.deviceCode().lookup(&In).From;
  const Call *Launch = From ? From->Launched.Launcher : nullptr;
  const Launcher *Rule = Launch ? U.Name.of(Launch->named()).Launches : nullptr;
  if (!Rule || Rule->Where != Launcher::Placement::TemplatePolicy)
    return false;
  const Description *Library =
      Wrong.Memory.From == Origin::Source::Type
          ? U.Name.ofType(knownTypeOf(Wrong.Through.Node)).Library
          : U.Name.of(Wrong.Memory.Named).Library;
  return Library && Library == From->Launched.Library &&
         !spaceOfCall(U, *Launch, 1, {Launch->In, From->Launched.Callers})
              .SomewhereDevice;
}

static bool isNotMadeInGpuBuilds(Unit &U, const Call &C) {
  return !U.isCompiledFor(Space::Host, C.NameLoc) &&
         !U.Branches.fileHides(C.NameLoc, shortName(*C.named()));
}

/// Whether the host gets here only after asking where the data is.
static bool isOnlyCalledUnderGuards(Analysis &A, const Routine &R,
                                    unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  if (isPickedBySpace(A.U, R.outermost().Function))
    return true;
  const ArrayRef<const Call *> Callers = A.U.Code.callersOf(R);
  const auto IsByHost = [&](const Call *C) {
    return A.Where.runsOnHost(*C->In);
  };
  return Depth <= MaxDepth && llvm::any_of(Callers, IsByHost) &&
         llvm::all_of(Callers, [&](const Call *C) {
           return !IsByHost(C) || isNotMadeInGpuBuilds(A.U, *C) ||
                  (A.U.isCompiledFor(Space::Host, C->NameLoc) &&
                   !whetherItRuns(A.U, {C->Node, C->In}, Space::Host)
                        .isSure()) ||
                  isOnlyCalledUnderGuards(A, *C->In, Depth + 1);
         });
}

bool dependsOnFlag(Analysis &A, Site Access, Space Side) {
  if (const bool IsOwn = isUnderFlag(A.U, Access);
      IsOwn || Side != Space::Device)
    return IsOwn;
  SmallVector<const Call *, 4> Way = A.Where.callChainTo(*Access.In);
  if (const Kernel *From = A.Where.deviceCode().lookup(Access.In).From) {
    llvm::append_range(Way, From->Launched.Callers);
    Way.push_back(From->Launched.Launcher);
  }
  return llvm::any_of(Way, [&](const Call *C) {
    return C && isUnderFlag(A.U, {C->Node, C->In});
  });
}

Reach whetherItHappens(Analysis &A, const WrongMemory &Wrong, Site Access) {
  const Space Evaluated = Wrong.evaluatedOn();
  const SourceLocation Loc = Wrong.Through.Node->getExprLoc();
  if (!A.U.isCompiledFor(Evaluated, Loc))
    return Reach::no(Loc);
  if (Reach Own = whetherItRuns(A.U, Access, Evaluated); !Own.isSure())
    return Own;
  if (Wrong.Memory.IsChosen && dependsOnFlag(A, Access, Evaluated))
    return Reach::maybe(Wrong.Memory.Loc, ChosenByArgument);
  if (Wrong.Side == Space::Host && isOnlyCalledUnderGuards(A, *Access.In))
    return Reach::maybe(Access.In->outermost().location(),
                        "its function is only called after a choice of side");
  if (Evaluated == Space::Host)
    for (const ArrayRef<RawToken> Hidden : A.U.Branches.hiddenIn(
             {Access.In->outermost().range().getBegin(), Loc}))
      if (llvm::any_of(Hidden.take_until([](const RawToken &T) {
            return !T.InDirective && T.is(tok::l_paren);
          }),
                       [&](const RawToken &T) {
                         return !T.InDirective && T.isIdentifier() &&
                                A.U.Name.guessFrom(T.Text).Stop;
                       }))
        return Reach::maybe(Access.In->outermost().location(),
                            "a GPU build may stop before it");
  // Clang drops a policy that has an error, and it may have been the host's.
  if (const Kernel *From = A.Where.deviceCode().lookup(Access.In).From;
      Evaluated == Space::Device && From && From->Launched.Launcher &&
      isNearError(A.U,
                  {From->Launched.Launcher->Node, From->Launched.Launcher->In}))
    return Reach::maybe(From->Launched.Loc, "its launch has an error");
  if (Evaluated == Space::Device && callerPicksSide(A, *Access.In, Wrong))
    return Reach::maybe(
        Wrong.Memory.Loc,
        "the template's caller picks both this memory and the side");
  if (Evaluated == Space::Device && changesWithPolicy(A, *Access.In, Wrong))
    return Reach::maybe(
        Wrong.Memory.Loc,
        "a GPU build may change this memory along with the policy");
  return {};
}

SmallVector<Elsewhere, 1> guardsElsewhere(Analysis &A, const Routine &In,
                                          Space Side) {
  constexpr size_t MaxFunctions = 8;
  SmallVector<Elsewhere, 1> Cells;
  SmallVector<const Routine *> Callers{&In.outermost()};
  for (size_t I = 0; Side == Space::Host && I < Callers.size(); ++I) {
    const FunctionDecl *Function = Callers[I]->Function;
    if (isSharedFunction(A.U, Function) && isDefinedOnce(*Function))
      Cells.push_back(
          {Elsewhere::Role::GuardedCalls, Function->getCanonicalDecl()});
    for (const Call *C : A.U.Code.callersOf(*Callers[I]))
      if (Callers.size() < MaxFunctions &&
          !llvm::is_contained(Callers, &C->In->outermost()))
        Callers.push_back(&C->In->outermost());
  }
  return Cells;
}

bool happensForEveryCaller(Analysis &A, Site Access, Space Side) {
  const Kernel *From = Side == Space::Device
                           ? A.Where.deviceCode().lookup(Access.In).From
                           : nullptr;
  if (const bool IsSure = runsUnconditionally(A.U, Access);
      !IsSure || Side != Space::Device)
    return IsSure;
  if (!From || !From->Launched.isSeen() || From->Launched.IsConditional)
    return false;
  // Each launch of a __global__ function is one of its callers.
  SmallVector<const Call *, 2> Calls = From->Launched.Callers;
  if (From->Launched.Launcher && From->Is != Kernel::Kind::Function)
    Calls.push_back(From->Launched.Launcher);
  return llvm::all_of(Calls, [&](const Call *C) {
    return runsUnconditionally(A.U, {C->Node, C->In});
  });
}

} // namespace clang::tidy::gpu
