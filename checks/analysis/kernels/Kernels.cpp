#include "checks/analysis/kernels/Kernels.h"
#include "checks/analysis/kernels/Backends.h"
#include "checks/analysis/kernels/Callables.h"
#include "checks/analysis/kernels/Captures.h"
#include "checks/analysis/kernels/FunctionLaunches.h"
#include "checks/analysis/kernels/Receivers.h"
#include "checks/analysis/kernels/SpelledSpace.h"
#include "checks/support/LLVMVersions.h"
#include "clang/AST/Attr.h"
#include <set>

namespace clang::tidy::gpu {

bool isInMarkedCode(Unit &U, const Routine &R) {
  return R.LoopMacro || U.markerOf(R).forDevice() ||
         (R.Parent && isInMarkedCode(U, *R.Parent));
}

bool standsInForLaunch(Unit &U, const Call &C) {
  return !U.isCompiledFor(Space::Host, C.NameLoc) ||
         (isa_and_nonnull<ParmVarDecl>(variableOf(C.Object)) &&
          U.Branches.hides(C.In->outermost().range()));
}

namespace {

class KernelFinder {
public:
  explicit KernelFinder(Unit &U) : U(U) {}

  KernelSet find() {
    for (const Routine *R : U.Code.routines()) {
      if (R->LoopMacro)
        addLoop(*R);
      for (const Call *C : R->Calls)
        if ((C->LaunchesFunction || U.Name.of(C->named()).Launches) &&
            (!isInMarkedCode(U, *R) || isMarkedHostCode(*R)) &&
            !isLeftOut(C->NameLoc))
          addLaunch(*C);
    }
    for (const Routine *R : U.Code.routines())
      for (const Call *C : R->Calls)
        if (callsMarkedParameter(*C))
          addIfOtherBackendLaunches(*C);
    for (const Routine *R : U.Code.routines())
      addIfUnlaunched(*R);
    llvm::erase_if(Result.Kernels, [&](const Kernel &K) {
      return K.Is == Kernel::Kind::Closure &&
             (U.Code.isSuperseded(*K.Body) || isMadeOnDevice(*K.Body) ||
              isInstantiatedForCpuAlone(*K.Body));
    });
    return std::move(Result);
  }

private:
  bool isLeftOut(SourceLocation Loc) {
    return U.Branches.byConditionals(Loc) == LeftOut::OfGpuBuild;
  }

  /// An instantiation that only such code asks for.
  bool isInstantiatedForCpuAlone(const Routine &R) {
    const FunctionDecl *Function = R.outermost().Function;
    const ArrayRef<const Call *> Callers = U.Code.callersOf(R.outermost());
    return Function && Function->getIdentifier() &&
           Function->getPrimaryTemplate() &&
           Function->getTemplateSpecializationKind() ==
               TSK_ImplicitInstantiation &&
           !Callers.empty() && llvm::all_of(Callers, [&](const Call *C) {
             return isLeftOut(C->NameLoc) &&
                    !U.Branches.fileHides(C->NameLoc, Function->getName());
           });
  }

  /// A function for both sides that only the host is seen to call launches as
  /// any host code does.
  bool isMarkedHostCode(const Routine &R) {
    return !R.Parent && U.markerOf(R).Runs == Space::Both && !R.IsTemplate &&
           llvm::any_of(R.Calls,
                        [&](const Call *C) { return startsOnHost(*C); }) &&
           isCalledOnlyByHost(R);
  }

  /// A range within a team is no launch.
  bool startsOnHost(const Call &C) {
    const Launcher *Rule = U.Name.of(C.named()).Launches;
    return Rule && Rule->Where != Launcher::Placement::Host &&
           !C.Arguments.empty() &&
           placeLaunch(U, C, C.Arguments.size() - 1, nullptr, {}).Side ==
               Space::Device &&
           U.isCompiledFor(Space::Device, C.NameLoc);
  }

  /// `fill<seq_exec>()` here, and `fill<cuda_exec>()` under #if.
  bool hasHiddenInstantiation(const Call &Launch,
                              ArrayRef<const Call *> Callers) {
    const Call &Written = Callers.empty() ? Launch : *Callers.back();
    const FunctionDecl *Function = Written.In->outermost().Function;
    if (!Function || !Function->getPrimaryTemplate() ||
        !Function->getIdentifier() ||
        spaceOfCall(U, Launch, 1, {}).Agreed != Space::Unknown)
      return false;
    return llvm::any_of(
        U.Code.callersOf(Written.In->outermost()), [&](const Call *C) {
          return U.Branches.fileHides(C->NameLoc, Function->getName());
        });
  }

  bool isMadeOnDevice(const Routine &Closure) {
    for (const Routine *R = Closure.Parent; R; R = R->Parent)
      if (Launched.contains(R) ||
          (U.markerOf(*R).forDevice() && !isMarkedHostCode(*R)))
        return true;
    return false;
  }

  void add(Kernel K) {
    if (K.Is == Kernel::Kind::Closure && !Launched.insert(K.Body).second)
      return;
    Launched.insert(K.Body);
    Result.Kernels.push_back(std::move(K));
  }

  Launch describe(const Call &Launcher, ArrayRef<const Call *> Callers,
                  Placement Where) {
    const Call &Written = Callers.empty() ? Launcher : *Callers.back();
    const NameFacts &Facts = U.Name.of(Launcher.named());
    Launch L{&Launcher,
             SmallVector<const Call *, 2>(Callers),
             Written.NameLoc,
             Written.named() ? shortName(*Written.named()) : "<<<>>>",
             Facts.LauncherLibrary,
             Where.IsConditional,
             Facts.Launches && Facts.Launches->Deferred};
    for (const MacroCall &Macro : U.Macro.callsAround(L.Loc))
      if (!Macro.ViaArgument) {
        L.Name = Macro.Name;
        L.Loc = Macro.Loc;
      }
    return L;
  }

  void addLoop(const Routine &Body) {
    const MacroCall &Loop = *Body.LoopMacro;
    const Placement Where = placeLoopMacro(U, Loop);
    if (Where.Side == Space::Host)
      Result.LaunchedOnHost.insert(&Body);
    else if (!isLeftOut(Loop.Loc))
      add({Kernel::Kind::Closure, &Body,
           Launch{nullptr,
                  {},
                  Loop.Loc,
                  Loop.Name.str(),
                  U.Macro.facts(Loop.Name).LoopLibrary,
                  Where.IsConditional}});
  }

  void addLaunch(const Call &C) {
    const auto Functions = functionsLaunchedBy(U, C);
    for (const FunctionLaunch &Each : Functions)
      addFunctionLaunch(C, Each);
    const Launcher *Rule = U.Name.of(C.named()).Launches;
    if (!Rule || !Functions.empty())
      return;
    for (unsigned I = 0; I < C.Arguments.size(); ++I)
      if (Rule->Kernel.value_or(I) == I)
        for (const Callable &Each : callablesOf(U, {C.Arguments[I], C.In}))
          addCallable(Each, C, I);
  }

  void addFunctionLaunch(const Call &C, const FunctionLaunch &Made) {
    for (const Site Argument : Made.Arguments)
      for (const Callable &Each : callablesOf(U, Argument))
        addCarried(Each, C, 0);
    if (!U.Code.isSuperseded(C))
      add({Kernel::Kind::Function, U.Code.routineOf(Made.Function),
           describe(C, Made.Callers, {}), Made.Function, nullptr,
           Made.Arguments});
  }

  void addCallable(const Callable &Target, const Call &C, unsigned Index) {
    if (Target.Class->isLambda())
      return addClosure(Target, C, Index);
    const Placement Where =
        placeLaunch(U, C, Index, Target.Class, Target.Callers);
    const bool IsSuperseded = U.Code.isSuperseded(
        Target.Callers.empty() ? C : *Target.Callers.back());
    for (const FunctionDecl *Entry : entriesOfFunctor(U, Target, C)) {
      const Routine *Body = U.Code.routineOf(Entry);
      // To a host algorithm, a functor in a variant or an array may be mere
      // data.
      if (Where.Side == Space::Host && !Target.IsEmbedded)
        Result.LaunchedOnHost.insert(Body);
      if (!IsSuperseded && runsOnDevice(C, Where, U.Marks.of(*Entry))) {
        Kernel K{Kernel::Kind::Functor, Body,
                 describe(C, Target.Callers, Where), Entry, Target.Class};
        if (!Target.IsEmbedded)
          K.Arguments.push_back(Target.Object);
        add(std::move(K));
      }
    }
    addCarried(Target, C, Index);
  }

  /// A launch that the device pass leaves out instantiates no kernel there, so
  /// generic code puts only host launches in such a place.
  bool runsOnDevice(const Call &Launch, Placement Where, const Marker &Marked) {
    return Where.Side == Space::Device ||
           (Where.Side == Space::Unknown && Marked.forDevice() &&
            U.Branches.byConditionals(Launch.NameLoc) == LeftOut::No);
  }

  /// The lambdas that travel as this value or in its fields.
  void addCarried(const Callable &Value, const Call &C, unsigned Index) {
    if (Value.Class->isLambda())
      return addClosure(Value, C, Index);
    anyTypeWithin(typeDeclaredBy(Value.Class), [&](QualType T) {
      const CXXRecordDecl *Held = T->getAsCXXRecordDecl();
      if (Held && Held->isLambda())
        addClosure({Held, Value.Object, Value.Callers}, C, Index);
      return false;
    });
  }

  /// `submit([&](handler &h) { h.parallel_for(n, kernel); })` does not run
  /// `kernel` on the host, and neither does a wrapper in the launcher's place.
  bool isOnlyHandedOn(Site Captured) {
    const Stmt *Outer = U.Code.parentOf(Captured.Node, *Captured.In);
    while (isa_and_nonnull<Expr>(Outer) && !isa<CallExpr>(Outer))
      Outer = U.Code.parentOf(Outer, *Captured.In);
    const Call *Given =
        U.Code.callAt({dyn_cast_or_null<Expr>(Outer), Captured.In});
    return Given && bare(Given->Object) != Captured.Node &&
           (U.Name.of(Given->named()).Launches ||
            (Given->named() && !U.Marks.of(*Given->named()).forDevice() &&
             !U.Sources.isInSystemHeader(Given->named()->getLocation())));
  }

  void addClosure(const Callable &Lambda, const Call &C, unsigned Index) {
    if (!Explored
             .insert({Lambda.Class, &C,
                      Lambda.Callers.empty() ? nullptr : Lambda.Callers.back()})
             .second)
      return;
    Placement Where = placeLaunch(U, C, Index, nullptr, Lambda.Callers);
    if (Where.Side == Space::Host && hasHiddenInstantiation(C, Lambda.Callers))
      Where.Side = Space::Unknown;
    for (const Routine *Body : U.Code.routinesOfClosure(Lambda.Class)) {
      const Marker Marked = U.markerOf(*Body);
      if (Where.Side == Space::Host || Marked.IsHostLambda)
        Result.LaunchedOnHost.insert(Body);
      else if (runsOnDevice(C, Where, Marked) && !isLeftOut(Body->location()))
        add({Kernel::Kind::Closure, Body, describe(C, Lambda.Callers, Where)});
      for (const Capture &Captured : capturesOf(U, *Body)) {
        if (Where.Side == Space::Host && isOnlyHandedOn(Captured.FirstUse))
          continue;
        for (Callable &Inner : callablesOf(U, Captured.FirstUse)) {
          Inner.Callers.insert(Inner.Callers.begin(), Lambda.Callers.begin(),
                               Lambda.Callers.end());
          addCarried(Inner, C, Index);
        }
      }
    }
  }

  bool callsMarkedParameter(const Call &C) {
    if (!C.Callee || C.Callee->getOverloadedOperator() != OO_Call ||
        !isa_and_nonnull<ParmVarDecl>(variableOf(C.Object)) ||
        U.Sources.isInSystemHeader(C.Callee->getLocation()) ||
        isInMarkedCode(U, *C.In))
      return false;
    const Routine *Body = U.Code.routineOf(C.Callee);
    return Body && U.markerOf(*Body).forDevice();
  }

  void addIfOtherBackendLaunches(const Call &Loop) {
    const Routine *Body = U.Code.routineOf(Loop.Callee);
    for (const Callable &Each : callablesOf(U, {Loop.Object, Loop.In})) {
      const LoopChoice Choice = whoPickedLoop(U, Each);
      if (Choice != LoopChoice::Nobody)
        Result.OneOfBackends.insert(&Loop);
      if (Choice == LoopChoice::Build && Body->Lambda &&
          !Result.LaunchedOnHost.contains(Body) &&
          !isLeftOut(Body->location()) && !isHandedToHost(U, *Body))
        addWithCaptured(*Body, U.markerOf(*Body).Library);
    }
  }

  bool isCalledOnlyByHost(const Routine &R, unsigned Depth = 0) {
    constexpr unsigned MaxDepth = 4;
    const ArrayRef<const Call *> Callers = U.Code.callersOf(R);
    return Depth <= MaxDepth && !Callers.empty() &&
           llvm::all_of(Callers, [&](const Call *C) {
             return !standsInForLaunch(U, *C) &&
                    (!isInMarkedCode(U, *C->In) ||
                     Result.LaunchedOnHost.contains(C->In) ||
                     isCalledOnlyByHost(*C->In, Depth + 1));
           });
  }

  void addIfUnlaunched(const Routine &R) {
    const bool IsGlobal = R.Function && R.Function->hasAttr<CUDAGlobalAttr>();
    if ((!R.Lambda && !IsGlobal) || Launched.contains(&R) ||
        U.Code.isSuperseded(R))
      return;
    if (IsGlobal)
      return add({Kernel::Kind::Function, &R, {}, R.Function});
    const Marker Marked = U.markerOf(R);
    if (!Marked.forDevice() || Result.LaunchedOnHost.contains(&R) ||
        isMadeOnDevice(R) || isLeftOut(R.location()) || isCalledOnlyByHost(R) ||
        isHandedToHost(U, R))
      return;
    addWithCaptured(R, Marked.Library);
  }

  /// For a kernel whose launch is not seen: it takes along the lambdas that it
  /// captures.
  void addWithCaptured(const Routine &Closure, const Description *Library) {
    if (Launched.contains(&Closure))
      return;
    Kernel K{Kernel::Kind::Closure, &Closure};
    K.Launched.Library = Library;
    add(std::move(K));
    for (const Capture &Captured : capturesOf(U, Closure))
      for (const Callable &Inner : callablesOf(U, Captured.FirstUse))
        for (const Routine *Body : U.Code.routinesOfClosure(Inner.Class))
          if (!isLeftOut(Body->location()))
            addWithCaptured(*Body, Library);
  }

  Unit &U;
  KernelSet Result;
  llvm::DenseSet<const Routine *> Launched;
  std::set<std::tuple<const CXXRecordDecl *, const Call *, const Call *>>
      Explored;
};

} // namespace

KernelSet findKernels(Unit &U) { return KernelFinder(U).find(); }

} // namespace clang::tidy::gpu
