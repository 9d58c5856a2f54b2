#include "checks/analysis/kernels/Sides.h"
#include "checks/analysis/build/Reach.h"
#include "checks/support/LLVMVersions.h"
#include "clang/AST/ASTLambda.h"

namespace clang::tidy::gpu {

Sides::Sides(Unit &U) : U(U), Found(findKernels(U)) {
  for (const Routine *R : U.Code.routines()) {
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(R->Function);
    SmallVector<const CXXMethodDecl *, 4> Overridden;
    if (Method && Method->isVirtual())
      Overridden.push_back(Method->getCanonicalDecl());
    while (!Overridden.empty())
      for (const CXXMethodDecl *Base :
           Overridden.pop_back_val()->overridden_methods()) {
        Overriders[Base->getCanonicalDecl()].push_back(Method);
        Overridden.push_back(Base);
      }
  }

  for (const Kernel &K : Found.Kernels) {
    ByBody[K.Body].push_back(&K);
    reach(K.Body, {&K});
  }
  spreadFrom(0);
  const size_t Reached = Device.size();
  for (const Routine *R : U.Code.routines())
    if (isCompiledForDeviceAnyway(*R))
      reach(R, {});
  spreadFrom(Reached);
}

/// Another file can call it from a kernel, so every compiler emits it.
bool Sides::isCompiledForDeviceAnyway(const Routine &R) {
  if (!R.Function || R.Lambda || R.IsTemplate || runsOnDevice(R))
    return false;
  const bool IsExported = !R.Function->isInlined() &&
                          R.Function->isExternallyVisible() &&
                          !R.Function->isTemplateInstantiation();
  if (!IsExported && !U.Context.getLangOpts().CUDA)
    return false;
  const Space Runs = U.markerOf(R).Runs;
  const bool IsDeclaredInHeader =
      !U.Sources.isInMainFile(R.Function->getFirstDecl()->getLocation());
  return Runs == Space::Device ||
         (Runs == Space::Both && IsExported &&
          (IsDeclaredInHeader || U.Code.callersOf(R).empty()));
}

void Sides::reach(const Routine *R, DevicePath Path) {
  if (R)
    Device.insert({R, Path});
}

void Sides::spreadFrom(size_t First) {
  for (size_t I = First; I < Device.size(); ++I) {
    const auto [R, Path] = *(Device.begin() + I);
    for (const Routine *Inner : R->Nested)
      if ((R->IsTemplate || !U.Code.isSuperseded(*Inner)) &&
          U.Branches.byConditionals(Inner->location()) == LeftOut::No)
        reach(Inner, {Path.From, R});
    for (const Call *C : R->Calls)
      for (const FunctionDecl *Target : targetsOf(*C))
        if (leadsToUserCode(*Target) && canRunOnDevice(*Target, Path.From) &&
            U.isCompiledFor(Space::Device, C->NameLoc) &&
            whetherItIsCompiled(U, {C->Node, R}, true).isSure())
          if (const Routine *Body = U.Code.routineOf(Target);
              Body && !U.Branches.isInReplacedHeader(Body->location()))
            reach(Body, {Path.From, R, C});
  }
}

SmallVector<const FunctionDecl *, 1> Sides::targetsOf(const Call &C) {
  if (C.Candidates.size() != 1)
    return {};
  SmallVector<const FunctionDecl *, 1> Targets(C.Candidates);
  if (!C.IsQualified)
    for (const FunctionDecl *Overrider :
         Overriders.lookup(C.named()->getCanonicalDecl()))
      if (U.Marks.of(*Overrider).forDevice())
        Targets.push_back(Overrider);
  return Targets;
}

bool Sides::needsMarkers(const Kernel *From) {
  return !From || !From->Launched.Library ||
         From->Launched.Library->Markers.Required;
}

bool Sides::canRunOnDevice(const FunctionDecl &Callee, const Kernel *From) {
  return !needsMarkers(From) || Callee.isConstexpr() || Callee.isDefaulted() ||
         isLambdaCallOperator(&Callee) ||
         U.Marks.of(Callee).Runs != Space::None;
}

/// Library code can call back only through the user's types.
bool Sides::leadsToUserCode(const FunctionDecl &Callee) {
  const auto IsUsers = [&](const Decl *D) {
    return D && D->getLocation().isValid() &&
           !U.Sources.isInSystemHeader(D->getLocation());
  };
  if (IsUsers(&Callee))
    return true;
  const auto HasUserType = [&](QualType Type) {
    return anyTypeWithin(
        Type, [&](QualType Each) { return IsUsers(Each->getAsTagDecl()); });
  };
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  return Callee.isTemplateInstantiation() &&
         ((Method && HasUserType(typeDeclaredBy(Method->getParent()))) ||
          llvm::any_of(Callee.parameters(), [&](const ParmVarDecl *Parameter) {
            return HasUserType(Parameter->getType());
          }));
}

ArrayRef<const Kernel *> Sides::kernelsOf(const Routine &Body) const {
  const auto Entry = ByBody.find(&Body);
  return Entry == ByBody.end() ? ArrayRef<const Kernel *>() : Entry->second;
}

bool Sides::isClosureKernel(const Routine &R) const {
  return R.Parent && ByBody.contains(&R);
}

static bool makesObjectOf(const Routine &In, const CXXRecordDecl *Class) {
  return llvm::any_of(In.Expressions, [&](const Expr *E) {
    return isa<CXXConstructExpr, InitListExpr>(E) &&
           recordOf(E->getType()) == Class;
  });
}

/// An unmarked helper lacks a marker, if anything, when kernels alone call it:
/// seen, or in a branch of theirs that this parse skipped.
bool Sides::isOnlyForKernels(const Routine &R) {
  if (!R.Function)
    return false;
  const auto IsKernelsAlone = [&](const Routine *In) {
    return runsOnDevice(*In) && !runsOnHost(*In);
  };
  if (isa<CXXDestructorDecl>(R.Function)) {
    const auto Makes = [&](const Routine *In) {
      return makesObjectOf(*In, R.Class);
    };
    return llvm::any_of(llvm::make_first_range(Device), Makes) &&
           llvm::all_of(llvm::make_filter_range(U.Code.routines(), Makes),
                        IsKernelsAlone);
  }
  const ArrayRef<const Call *> Callers = U.Code.callersOf(R);
  if (!Callers.empty())
    return llvm::all_of(Callers,
                        [&](const Call *C) { return IsKernelsAlone(C->In); });
  return R.Function->getIdentifier() &&
         U.Branches.fileHides(R.location(), R.Function->getName()) &&
         llvm::any_of(Found.Kernels, [&](const Kernel &K) {
           return K.Body &&
                  U.Branches.hides(K.Body->range(), R.Function->getName());
         });
}

bool Sides::computeRunsOnHost(const Routine &R) {
  if (Found.LaunchedOnHost.contains(&R))
    return !U.markerOf(R).IsHostLambda;
  if (R.LoopMacro)
    return false;
  const Space Marked = U.markerOf(R).Runs;
  const bool MayBeForDevice =
      R.Lambda || Marked != Space::None || runsOnDevice(R) ||
      (R.Function && (R.Function->isConstexpr() ||
                      R.Function->getOverloadedOperator() == OO_Call));
  if (!MayBeForDevice)
    return !isOnlyForKernels(R);
  // No launcher that works takes an unmarked [&], unless its own macro adds
  // one.
  if (R.Lambda && Marked == Space::None &&
      R.Lambda->getCaptureDefault() == LCD_ByRef && R.location().isFileID() &&
      !runsOnDevice(R) && !runsOnDevice(*R.Parent) && runsOnHost(*R.Parent) &&
      !isInMarkedCode(U, R))
    return true;
  return Marked != Space::Device &&
         llvm::any_of(U.Code.callersOf(R), [&](const Call *C) {
           return C->Candidates.size() == 1 && !C->LaunchesFunction &&
                  runsOnHost(*C->In) && !standsInForLaunch(U, *C) &&
                  !Found.OneOfBackends.contains(C);
         });
}

bool Sides::runsOnHost(const Routine &R) {
  if (const auto [Entry, IsNew] = Host.try_emplace(&R, false); !IsNew)
    return Entry->second;
  const bool Runs = computeRunsOnHost(R);
  return Host[&R] = Runs;
}

bool Sides::runsOn(Space Side, const Routine &R) {
  if (Side == Space::Device)
    return runsOnDevice(R);
  // A host lambda whose call is not seen still passes host values on.
  return Side != Space::Host || runsOnHost(R) ||
         (!runsOnDevice(R) && !isInMarkedCode(U, R));
}

Space Sides::sideOf(const Routine &R) {
  const bool OnHost = runsOn(Space::Host, R);
  if (OnHost == runsOnDevice(R))
    return Space::Unknown;
  return OnHost ? Space::Host : Space::Device;
}

SmallVector<const Call *, 4> Sides::callChainTo(const Routine &R) const {
  SmallVector<const Call *, 4> Chain;
  for (DevicePath Path = Device.lookup(&R); Path.Previous;
       Path = Device.lookup(Path.Previous))
    if (Path.Via)
      Chain.insert(Chain.begin(), Path.Via);
  return Chain;
}

} // namespace clang::tidy::gpu
