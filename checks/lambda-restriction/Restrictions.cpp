#include "checks/lambda-restriction/Restrictions.h"
#include "checks/analysis/bugs/HostReferences.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/lambdas/Contents.h"
#include "checks/analysis/lambdas/Visibility.h"
#include "checks/lambda-restriction/Surroundings.h"

namespace clang::tidy::gpu {

const Kernel *launchOf(Analysis &A, const Routine &Closure) {
  for (const Kernel *K : A.Where.kernelsOf(Closure))
    if (K->Launched.isSeen())
      return K;
  return nullptr;
}

namespace {

class RestrictionFinder {
  using Rule = Restriction::Rule;

public:
  explicit RestrictionFinder(Analysis &A) : A(A), U(A.U) {
    for (const KernelReferences &Each : findHostReferences(A)) {
      if (Each.In->Is != Kernel::Kind::Closure)
        continue;
      const SourceLocation Closure = Each.In->Body->location();
      for (const HostReference &Held : Each.References)
        if (Held.Depends.isOpen())
          MayHoldHostReference.try_emplace(Closure, Held.Depends.Asked);
        else
          HoldsHostReference.insert(Closure);
    }
  }

  std::vector<Restriction> find() {
    for (const Routine *R : U.Code.routines()) {
      if (!R->Parent || mayBeMadeOnDevice(*R) || !isCompiledByNvcc(*R))
        continue;
      // A loop macro's body becomes a lambda for the device alone.
      const Space Runs = R->LoopMacro ? Space::Device : U.markerOf(*R).Runs;
      if (Runs == Space::Device || Runs == Space::Both)
        judgeMarked(*R, Runs);
      else if (lacksMarker(*R))
        add({Rule::MissingMarker, R->location()}, *R, R->location());
    }
    return std::move(Found);
  }

private:
  /// In code for the device alone, a marker has no effect and no rules.
  bool mayBeMadeOnDevice(const Routine &Closure) {
    const auto MayBeForDevice = [](const Marker &Marked) {
      return Marked.Runs == Space::Device || Marked.Runs == Space::Unknown;
    };
    for (const Routine *R = Closure.Parent; R; R = R->Parent)
      if (R->LoopMacro || MayBeForDevice(U.markerOf(*R)))
        return true;
    const FunctionDecl *Function = Closure.outermost().Function;
    const auto *Around = dyn_cast_or_null<FunctionDecl>(
        Function ? Function->getParentFunctionOrMethod() : nullptr);
    return Around && MayBeForDevice(U.Marks.of(*Around));
  }

  bool isCompiledByNvcc(const Routine &Closure) {
    const SourceLocation Loc =
        Closure.LoopMacro ? Closure.LoopMacro->Loc : Closure.location();
    const Kernel *Launched = launchOf(A, Closure);
    const Description *Library = U.markerOf(Closure).Library;
    if (Launched && Launched->Launched.Library)
      Library = Launched->Launched.Library;
    if (!Sides::needsMarkers(Launched) ||
        U.Branches.byConditionals(Loc) == LeftOut::OfGpuBuild ||
        (Library &&
         llvm::any_of(Library->Macros.NotNvccIf, [&](const std::string &Name) {
           return U.Macro.definitionAt(Name, Loc);
         })))
      return false;
    // The CPU's definition of a macro may wrap the lambda in another.
    return llvm::none_of(U.Macro.callsAround(Loc), [&](const MacroCall &Call) {
      const MacroInfo *Macro = U.Macro.definitionAt(Call.Name, Loc);
      return !Call.ViaArgument && Macro && Macro->isFunctionLike() &&
             !U.Macro.facts(Call.Name).IsLibraryMacro &&
             U.Branches.byConditionals(Call.Definition) == LeftOut::OfGpuBuild;
    });
  }

  bool lacksMarker(const Routine &Closure) {
    const Kernel *K = launchOf(A, Closure);
    if (!K || !isSurelyUnmarked(U, *Closure.Lambda) ||
        HoldsHostReference.contains(Closure.location()))
      return false;
    SmallVector<const Call *, 2> Calls = K->Launched.Callers;
    Calls.push_back(K->Launched.Launcher);
    return llvm::none_of(Calls, [&](const Call *C) {
      return !whetherItRuns(U, {C->Node, C->In}, Space::Host).isSure();
    });
  }

  /// Whether another warning stands for the same bug.
  bool isReportedElsewhere(const Restriction &Broken, const Routine &Closure) {
    if (Broken.Broken == Rule::ReferenceCapture)
      return HoldsHostReference.contains(Closure.location());
    if (!Broken.Type || Broken.Type->Why != Unnameable::Reason::PlainLambda)
      return false;
    return llvm::any_of(
        U.Code.routinesOfClosure(cast<CXXRecordDecl>(Broken.Type->Type)),
        [&](const Routine *Plain) { return launchOf(A, *Plain); });
  }

  void judgeMarked(const Routine &Closure, Space Runs) {
    const bool IsLaunched = launchOf(A, Closure);
    const std::optional<Restriction> Place =
        objectionToPlace(U, Closure, IsLaunched);
    if (Place && !isReportedElsewhere(*Place, Closure))
      add(*Place, Closure, placeOf(*Place, Closure));
    // Such a lambda is mended by taking its marker away.
    if (Place && (Place->Broken == Rule::InHostDeviceLambda ||
                  Place->Broken == Rule::OutsideFunction))
      return;
    for (const Restriction &Each :
         objectionsToContents(U, Closure, Runs, IsLaunched))
      if (!isReportedElsewhere(Each, Closure) &&
          !(Each.Type && Place && Place->Type))
        add(Each, Closure,
            Each.Type ? Each.Type->Type->getLocation() : Closure.location());
  }

  static SourceLocation placeOf(const Restriction &Broken,
                                const Routine &Closure) {
    if (Broken.Type)
      return Broken.Type->Type->getLocation();
    return Broken.Cause.isValid() ? Broken.Cause : Closure.location();
  }

  void add(Restriction Broken, const Routine &Closure, SourceLocation Remedy) {
    Broken.Closure = &Closure;
    Broken.Remedy = Remedy;
    if (Broken.Broken == Rule::ReferenceCapture ||
        Broken.Broken == Rule::MissingMarker)
      Broken.Depends = {Proviso::Effect::Yields,
                        MayHoldHostReference.lookup(Closure.location())};
    Found.push_back(Broken);
  }

  Analysis &A;
  Unit &U;
  llvm::DenseSet<SourceLocation> HoldsHostReference;
  /// With the question that other files answer.
  llvm::DenseMap<SourceLocation, Row> MayHoldHostReference;
  std::vector<Restriction> Found;
};

} // namespace

std::vector<Restriction> findRestrictions(Analysis &A) {
  const LangOptions &Language = A.U.Context.getLangOpts();
  if (Language.HIP || Language.isSYCL())
    return {};
  return RestrictionFinder(A).find();
}

} // namespace clang::tidy::gpu
