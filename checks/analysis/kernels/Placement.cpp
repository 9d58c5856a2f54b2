#include "checks/analysis/kernels/Placement.h"
#include "checks/analysis/kernels/SpelledSpace.h"
#include "checks/support/LLVMVersions.h"

namespace clang::tidy::gpu {

static Space sideOf(Spelling S, Space Default) {
  if (S.SomewhereDevice)
    return Space::Device;
  if (S.empty())
    return Default;
  return S.Agreed == Space::Host ? Space::Host : Space::Unknown;
}

static bool isNestedRange(Unit &U, const Expr *Policy) {
  if (!Policy)
    return false;
  const std::optional<Call> Maker = asCall(*bare(Policy), nullptr);
  return U.Name.ofType(knownTypeOf(Policy)).IsNestedRange ||
         (Maker && U.Name.of(Maker->named()).IsNestedRange);
}

static Spelling spaceOfFunctor(Unit &U, const CXXRecordDecl *Functor,
                               const Description &Library,
                               const SpellingScope &Scope) {
  for (const std::string &Name : Library.Spaces.OfFunctor)
    for (const NamedDecl *Member :
         lookUpMember(Functor, &U.Context.Idents.get(Name)))
      if (const auto *Alias = dyn_cast<TypedefNameDecl>(Member))
        return spaceOfType(U, typeDeclaredBy(Alias), Scope);
  return {};
}

static Space sideByPolicy(Unit &U, const Call &Launch, unsigned KernelIndex,
                          const CXXRecordDecl *Functor, SpellingScope Scope) {
  if (llvm::any_of(Launch.Arguments.take_front(KernelIndex),
                   [&](const Expr *E) { return isNestedRange(U, E); }))
    return Space::None;
  Spelling OfPolicy = spaceOfCall(U, Launch, KernelIndex, Scope);
  if (OfPolicy.empty())
    OfPolicy = spaceOfValue(U, Launch.Object, Scope);
  if (!OfPolicy.empty())
    return sideOf(OfPolicy, Space::Device);
  const Expr *Kernel = Launch.argument(KernelIndex);
  if (!Scope.Callers.empty())
    for (const Expr *Argument : Scope.Callers.back()->Arguments)
      if (recordOf(knownTypeOf(Argument)) == Functor)
        Kernel = Argument;
  Scope.Object = knownTypeOf(bare(Kernel));
  return sideOf(spaceOfFunctor(U, Functor,
                               *U.Name.of(Launch.named()).LauncherLibrary,
                               Scope),
                Space::Device);
}

/// The system of an iterator is in its canonical type, in every build.
static Space systemOf(Unit &U, QualType Type) {
  Space Found = Space::None;
  anyTypeWithin(Type, [&](QualType Each) {
    const NameFacts &Facts = U.Name.ofType(Each);
    if (Facts.NamesSpace == Space::Device || Found == Space::None)
      Found = Facts.NamesSpace;
    return Found == Space::Device;
  });
  return Found;
}

static Space sideByIterators(Unit &U, const Call &Launch) {
  if (Launch.Arguments.empty())
    return Space::Unknown;
  const Expr *First = bare(Launch.Arguments.front());
  if (const VarDecl *Policy = variableOf(First))
    if (const Space Named = U.Name.of(Policy).NamesSpace; Named != Space::None)
      return Named;
  const QualType FirstType = knownTypeOf(First);
  if (FirstType->isDependentType())
    return systemOf(U, FirstType) == Space::Device ? Space::Device
                                                   : Space::Unknown;
  const Space Leading = systemOf(U, FirstType);
  const bool IsPolicy =
      FirstType->isRecordType() && Launch.argument(1) &&
      recordOf(FirstType) != recordOf(knownTypeOf(Launch.argument(1))) &&
      !canBeDereferenced(recordOf(FirstType));
  if (IsPolicy)
    return Leading == Space::None ? Space::Unknown : Leading;

  bool OnHost = false;
  bool OnDevice = false;
  for (const Expr *Argument : Launch.Arguments) {
    const QualType Type = knownTypeOf(Argument);
    const Space System = systemOf(U, Type);
    OnDevice |= System == Space::Device;
    OnHost |= Type->isPointerType() || Type->isArrayType() ||
              (System != Space::Device && System != Space::Both &&
               (Argument == Launch.Arguments.front() || U.Name.handleOf(Type)));
  }
  // Mixed systems make a copy between the sides.
  if (OnHost)
    return OnDevice ? Space::Unknown : Space::Host;
  return Space::Device;
}

static Space sideByLeadingPolicy(Unit &U, const Call &Launch) {
  const QualType First = knownTypeOf(Launch.argument(0));
  return !First.isNull() && U.Name.ofType(First).NamesSpace == Space::Device &&
                 !canBeDereferenced(recordOf(First))
             ? Space::Device
             : Space::Host;
}

static Placement placeByTemplatePolicy(Unit &U, const Call &Launch,
                                       ArrayRef<const Call *> Callers) {
  const SpellingScope Scope{
      Launch.In, Callers, {}, !U.Context.getLangOpts().CUDA};
  const Expr *Place = argumentThatPicksSpace(U, Launch);
  const Space Picked =
      Place ? spaceOfValue(U, Place, Scope).Agreed : Space::Device;
  if (Picked == Space::Host)
    return {Space::Host};
  return {sideOf(spaceOfCall(U, Launch, 1, Scope), Space::Unknown),
          Picked != Space::Device};
}

static bool isGivenWidth(const Call &Launch) {
  return !Launch.TemplateArguments.empty() &&
         Launch.TemplateArguments[0].getArgument().getKind() !=
             TemplateArgument::Type;
}

Placement placeLaunch(Unit &U, const Call &Launch, unsigned KernelIndex,
                      const CXXRecordDecl *Functor,
                      ArrayRef<const Call *> Callers) {
  const Launcher *Rule = U.Name.of(Launch.named()).Launches;
  if (!Rule)
    return {Space::Device};
  const Expr *Switch = Launch.argument(Rule->If);
  const std::optional<bool> IsOn =
      Switch ? constantCondition(Switch, U.Context) : true;
  if (IsOn == false || (Rule->HostIfWidth && isGivenWidth(Launch)))
    return {Space::Host};

  const SpellingScope Scope{Launch.In, Callers};
  const auto On = [&](Space Side) { return Placement{Side, !IsOn}; };
  switch (Rule->Where) {
  case Launcher::Placement::Device:
    return On(Space::Device);
  case Launcher::Placement::Host:
    return On(Space::Host);
  case Launcher::Placement::Policy:
    return On(sideByPolicy(U, Launch, KernelIndex, Functor, Scope));
  case Launcher::Placement::TemplatePolicy: {
    const Placement Where = placeByTemplatePolicy(U, Launch, Callers);
    return {Where.Side, Where.IsConditional || !IsOn};
  }
  case Launcher::Placement::LeadingPolicy:
    return On(sideByLeadingPolicy(U, Launch));
  case Launcher::Placement::Iterators:
    return On(sideByIterators(U, Launch));
  }
  llvm_unreachable("unknown placement");
}

Placement placeLoopMacro(Unit &U, const MacroCall &Loop) {
  const StringRef HostIf = U.Macro.facts(Loop.Name).Loop->HostIf;
  if (HostIf.empty())
    return {Space::Device};
  std::string Switch;
  for (const RawToken &T : U.Tokens.from(Loop.Loc).take_until(
           [](const RawToken &Each) { return Each.is(tok::comma); }))
    Switch += T.Text;
  return StringRef(Switch).ends_with(HostIf) ? Placement{Space::Host}
                                             : Placement{Space::Device, true};
}

} // namespace clang::tidy::gpu
