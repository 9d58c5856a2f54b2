#include "checks/analysis/bugs/HostReferences.h"
#include "checks/analysis/kernels/Captures.h"
#include "checks/analysis/memory/Classes.h"

namespace clang::tidy::gpu {

static bool isKernelReference(Analysis &A, const VarDecl &Variable,
                              const Routine &In) {
  const Routine *Declarer = A.U.Code.declarerOf(&Variable);
  if (!Declarer || !Variable.hasLocalStorage())
    return false;
  for (const Routine *R = &In; R && R != Declarer; R = R->Parent)
    if (A.Where.isClosureKernel(*R))
      return capturesByReference(*R, Variable);
  return isa<ParmVarDecl>(Variable) && Variable.getType()->isReferenceType() &&
         llvm::any_of(A.Where.kernelsOf(*Declarer), [](const Kernel *K) {
           return K->Is == Kernel::Kind::Function;
         });
}

static std::optional<Origin> ofVariable(Analysis &A, const VarDecl &Variable,
                                        Site Name) {
  if (cast<DeclRefExpr>(Name.Node)->isNonOdrUse() ||
      !isKernelReference(A, Variable, *Name.In))
    return std::nullopt;
  const Routine &Declarer = *A.U.Code.declarerOf(&Variable);
  const bool IsCaptured = !A.Where.runsOnDevice(Declarer);
  Origin Referent =
      IsCaptured ? A.Origin.storageOf({Name.Node, &Declarer}, Space::Host)
                 : A.Origin.storageOf(Name, Space::Device);
  if (!Referent.isKnown() && A.U.Name.libraries().sharesHeap()) {
    A.Asked.unjudged(Question::Memory, Variable.getLocation(),
                     "it is not seen whether what it refers to is on the heap");
    return Referent;
  }
  // What a host function is handed by reference is taken to be on the host.
  if (!Referent.isKnown() && IsCaptured && isa<ParmVarDecl>(Variable) &&
      A.U.Code.callersOf(Declarer).empty() &&
      !mayAllocateItself(A.U, recordOf(Variable.getType())))
    Referent = {Space::Host, Space::Unknown, Origin::Source::Local,
                Variable.getLocation(), &Variable};
  return Referent;
}

static std::optional<Origin> referentAt(Analysis &A, Site Name) {
  if (A.deviceReadsHostMemory())
    return std::nullopt;
  std::optional<Origin> Referent;
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Name.Node)) {
    if (const auto *Variable = dyn_cast<VarDecl>(Reference->getDecl()))
      Referent = ofVariable(A, *Variable, Name);
  } else if (const auto Access = asMemberAccess(*Name.Node, Name.In->Class);
             Access && Access->field() &&
             Access->field()->getType()->isReferenceType() &&
             A.Origin.objectOf({Access->Base, Name.In}, Access->IsArrow,
                               Space::Device)
                     .From == Origin::Source::KernelCopy) {
    Referent = A.Origin.storageOf(Name, Space::Device);
    // A view that a host function is handed by reference lies on the host.
    if (const auto *Given = dyn_cast_or_null<ParmVarDecl>(Referent->About);
        Given && !Referent->isKnown() &&
        StringRef(Referent->Doubt) == NoCallerSeen &&
        Given->getType()->isReferenceType() &&
        A.U.Name.handleOf(Given->getType()) &&
        A.Where.sideOf(*A.U.Code.declarerOf(Given)) == Space::Host)
      Referent = {Space::Host, Space::Unknown, Origin::Source::Local,
                  Given->getLocation(), Given};
  }
  return Referent;
}

std::optional<Origin> hostReferentAt(Analysis &A, Site Name) {
  const std::optional<Origin> Referent = referentAt(A, Name);
  return Referent && Referent->Memory == Space::Host ? Referent : std::nullopt;
}

/// A tag has no bytes, so naming one through a bad reference loads nothing.
static bool namesOnlyATag(Unit &U, const FieldDecl &Field, Site Name) {
  return Field.getType()->isReferenceType() &&
         isEmptyClass(knownTypeOf(U.useOf(Name).Top));
}

std::vector<KernelReferences> findHostReferences(Analysis &A) {
  llvm::MapVector<const Kernel *, SmallVector<HostReference, 2>> ByKernel;
  const auto Add = [&](const Kernel &K, const ValueDecl *Holder, Site Name) {
    const SourceLocation Loc = Name.Node->getExprLoc();
    if (llvm::any_of(ByKernel.lookup(&K), [&](const HostReference &Known) {
          return Known.Holder == Holder;
        }))
      return;
    const std::optional<Origin> Referent = referentAt(A, Name);
    if (!Referent || !A.U.isCompiledFor(Space::Device, Loc))
      return;
    if (Referent->Memory == Space::Host)
      ByKernel[&K].push_back({Holder, Loc, *Referent});
    else if (mayProveWrong(*Referent, Space::Device))
      ByKernel[&K].push_back(
          {Holder,
           Loc,
           *Referent,
           {Proviso::Effect::Brings,
            A.Across.inquire(Usage::DeviceAccess, {*Referent})}});
  };

  for (const Kernel &K : A.Where.kernels()) {
    if (K.Is == Kernel::Kind::Closure) {
      for (const Capture &Each : capturesOf(A.U, *K.Body))
        Add(K, Each.Variable, Each.FirstUse);
    } else if (K.Is == Kernel::Kind::Function && K.Body) {
      for (const ParmVarDecl *Parameter : K.Body->Function->parameters())
        for (const Site Name : A.U.Code.usesOf(Parameter).take_front())
          Add(K, Parameter, Name);
    }
  }
  for (const auto &[R, Path] : A.Where.deviceCode())
    for (const Expr *E : R->Expressions)
      if (const auto Access = asMemberAccess(*E, R->Class);
          Access && Access->field() && Path.From && !R->IsInSystemHeader &&
          !namesOnlyATag(A.U, *Access->field(), {E, R}))
        Add(*Path.From, Access->field(), {E, R});

  std::vector<KernelReferences> Found;
  for (auto &[K, References] : ByKernel) {
    llvm::stable_sort(References, [&](const auto &X, const auto &Y) {
      return A.U.isBefore(X.Loc, Y.Loc);
    });
    Found.push_back({K, std::move(References)});
  }
  return Found;
}

} // namespace clang::tidy::gpu
