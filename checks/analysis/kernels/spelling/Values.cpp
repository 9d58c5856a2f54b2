// The space that the maker of a value spells.
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/kernels/Variants.h"
#include "checks/analysis/kernels/spelling/Compiled.h"
#include "checks/analysis/kernels/spelling/HiddenAliases.h"
#include "checks/analysis/kernels/spelling/Reader.h"
#include "checks/support/LLVMVersions.h"

namespace clang::tidy::gpu {

static bool isDeduced(QualType Type) {
  return Type.getNonReferenceType()->getContainedDeducedType() != nullptr;
}

Spelling SpellingReader::ofValue(const Expr *Value, SpellingScope Scope) {
  const Expr *E = bare(Value);
  if (!E || isa<LambdaExpr>(E))
    return {};
  if (++Steps > MaxSteps)
    return Space::Unknown;
  if (const Space Compiled =
          Wanted ? Space::None : compiledSpaceOf(U, E->getType());
      Compiled != Space::None)
    return Compiled;
  if (isHeldView(*E))
    return ofElement(*E, Scope);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return ofNamed(*Name->getDecl(), Scope);
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E);
      Cast && isDeduced(Cast->getTypeAsWritten()))
    return ofValue(Cast->getSubExpr(), Scope);
  if (const auto *Made = dyn_cast<CXXUnresolvedConstructExpr>(E);
      Made && isDeduced(Made->getTypeAsWritten()) && Made->getNumArgs() > 0)
    return ofValue(Made->getArg(0), Scope);
  if (const std::optional<Call> C = asCall(*E, classOf(Scope)))
    return ofResult(*C, Scope);
  if (const auto Access = asMemberAccess(*E, classOf(Scope));
      Access && Access->field()) {
    const SpellingScope Around = Scope;
    if (Access->Base && !isa<CXXThisExpr>(bare(Access->Base))) {
      Scope.Object = objectType(Access->Base, Access->IsArrow);
      Scope.Outer = &Around;
    }
    return ofType(Access->field()->getType(), Scope);
  }
  return ofType(E->getType(), Scope);
}

Spelling SpellingReader::ofCall(const Call &C, unsigned ArgumentCount,
                                const SpellingScope &Scope) {
  for (const TemplateArgumentLoc &Argument : C.TemplateArguments)
    if (const Spelling S = ofArgument(Argument.getArgument(), Scope);
        !S.empty())
      return S;
  Spelling Found;
  for (const Expr *Argument : C.Arguments.take_front(ArgumentCount))
    if (Found.empty() && !U.Name.ofType(knownTypeOf(Argument)).Owner)
      Found = ofValue(Argument, Scope);
  return Found;
}

/// `getAllocator("DEVICE")` is looked up as `getAllocator(DEVICE)`.
static Space spaceChosenByText(Unit &U, const Call &C) {
  const Expr *First = bare(C.argument(0));
  if (const auto *Converted = dyn_cast_or_null<CXXConstructExpr>(First);
      Converted && Converted->getNumArgs() > 0)
    First = bare(Converted->getArg(0));
  const auto *Text = dyn_cast_or_null<StringLiteral>(First);
  if (!Text || !Text->isOrdinary())
    return Space::None;
  const Space Chosen = U.Name
                           .ofText(qualifiedName(*C.named()) + "(" +
                                   Text->getString().str() + ")")
                           .NamesSpace;
  // Another build may define the macro otherwise.
  return Chosen == Space::Host &&
                 U.Sources.isMacroBodyExpansion(Text->getBeginLoc())
             ? Space::Unknown
             : Chosen;
}

Spelling SpellingReader::ofSpelledResult(const Call &C,
                                         const SpellingScope &Scope) {
  if (const Space Chosen = spaceChosenByText(U, C); Chosen != Space::None)
    return Chosen;
  if (const Expr *Kind = argumentThatPicksSpace(U, C)) {
    const Spelling Picked = ofValue(Kind, Scope);
    return Picked.empty() ||
                   U.Branches.ofToken(Kind->getExprLoc()) == LeftOut::OfGpuBuild
               ? Space::Unknown
               : Picked;
  }
  // A view among the arguments tells its own space, not that of the result.
  const auto Written = C.Arguments.take_until(llvm::IsaPred<CXXDefaultArgExpr>);
  const auto Leading =
      Written.drop_back(!Written.empty()).take_until([&](const Expr *Argument) {
        return U.Name.handleOf(knownTypeOf(Argument)) != nullptr;
      });
  Spelling Found = ofCall(C, Leading.size(), Scope);
  if (Found.empty() && C.Object && !U.Name.handleOf(knownTypeOf(C.Object)))
    Found = ofValue(C.Object, Scope);
  if (!Found.empty())
    return Found;
  // What both sides reach needs no mirror.
  if (Leading.size() < Written.size() &&
      ofValue(Written[Leading.size()], Scope).Agreed == Space::Both)
    return Space::Unknown;
  return U.Name.of(C.named()).Rule->Default;
}

/// Host memory may be named beside a device's queue, but not the reverse.
Spelling SpellingReader::ofProperties(const Call &C,
                                      const SpellingScope &Scope) {
  Spelling Found = ofCall(C, 0, Scope);
  for (const Expr *Argument : C.Arguments) {
    if (U.Name.ofType(knownTypeOf(Argument)).Owner)
      continue;
    const Spelling One = ofValue(Argument, Scope);
    if (Found.empty() || One.Agreed == Space::Host || One.Agreed == Space::Both)
      Found = One;
  }
  return Found;
}

/// The standard container, pair or tuple that \p Part is taken from, by way of
/// iterators, references and bindings; else \p Part itself.
static const Expr *outermostContainerOf(Unit &U, const Expr *Part) {
  const Expr *Whole = nullptr;
  Part = bare(Part);
  const auto *Name = dyn_cast<DeclRefExpr>(Part);
  const ValueDecl *Named = Name ? Name->getDecl() : nullptr;
  if (const auto *Binding = dyn_cast_or_null<BindingDecl>(Named))
    Named = Binding->getDecomposedDecl();
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(Named))
    Whole = isDeduced(Variable->getType()) || Variable->isImplicit()
                ? Variable->getInit()
                : nullptr;
  else if (const auto *Member = dyn_cast<MemberExpr>(Part))
    Whole = U.Name.of(Member->getMemberDecl()).isStandard() ? Member->getBase()
                                                            : nullptr;
  else if (const std::optional<Call> C = asCall(*Part, nullptr);
           C && isa<CallExpr>(Part) && U.Name.of(C->Callee).isStandard())
    Whole = C->Object ? C->Object : C->argument(0);
  return Whole ? outermostContainerOf(U, Whole) : Part;
}

/// How the tuple of `std::get<1>(both)` spells that element, if it does.
QualType SpellingReader::typeAtPosition(const Expr &Element) {
  const std::optional<Call> Get = asCall(Element, nullptr);
  if (!Get || Get->Object || Get->Arguments.size() != 1 ||
      Get->TemplateArguments.size() != 1 ||
      !U.Name.of(Get->Callee).isStandard())
    return {};
  const TemplateArgument &Position =
      Get->Callee->getTemplateSpecializationArgs()->get(0);
  const auto *Tuple =
      writtenSpecialization(knownTypeOf(bare(Get->argument(0))));
  if (!Tuple || Position.getKind() != TemplateArgument::Integral)
    return {};
  const ArrayRef<TemplateArgument> Held = Tuple->template_arguments();
  const uint64_t Index = Position.getAsIntegral().getZExtValue();
  return Index < Held.size() &&
                 Held[Index].getKind() == TemplateArgument::Type &&
                 U.Context.hasSameUnqualifiedType(Held[Index].getAsType(),
                                                  Element.getType())
             ? Held[Index].getAsType()
             : QualType();
}

/// The views in a container are spelled among its template arguments.
Spelling SpellingReader::ofElement(const Expr &Element, SpellingScope Scope) {
  Scope.Object = {};
  if (const QualType Held = typeAtPosition(Element); !Held.isNull())
    return ofType(Held, Scope);
  const Expr *Whole = outermostContainerOf(U, &Element);
  // A view of views.
  if (const std::optional<Call> Access = asCall(*Whole, nullptr);
      Whole == &Element && Access && Access->Object)
    Whole = Access->Object;
  return ofHeld(knownTypeOf(Whole), Element.getType(), Scope);
}

/// By the places among its template arguments where \p Whole spells \p Part.
Spelling SpellingReader::ofHeld(QualType Whole, QualType Part,
                                const SpellingScope &Scope) {
  if (Whole.isNull() || Part.isNull())
    return Space::Unknown;
  SmallVector<QualType> Pending{Whole};
  std::optional<Spelling> Found;
  for (bool IsOutermost = true; !Pending.empty(); IsOutermost = false) {
    QualType Each = Pending.pop_back_val().getNonReferenceType();
    while (Each->isPointerType())
      Each = Each->getPointeeType();
    if (!IsOutermost && U.Context.hasSameUnqualifiedType(Each, Part)) {
      const Spelling One = ofType(Each, Scope);
      if (Found && Found->Agreed != One.Agreed)
        return Space::Unknown;
      Found = One;
    } else if (const auto *Container = writtenSpecialization(Each)) {
      for (const TemplateArgument &Held : Container->template_arguments())
        if (Held.getKind() == TemplateArgument::Type)
          Pending.push_back(Held.getAsType());
    }
  }
  return Found.value_or(Space::Unknown);
}

/// `spaces[0]` is not the host's because its `std::vector` is. A list from a
/// library, as from `partition_space(space)`, goes by that call.
std::optional<Spelling> SpellingReader::ofListed(const Call &C,
                                                 const SpellingScope &Scope) {
  if (!C.Node->isGLValue() || C.Node->isTypeDependent() ||
      !U.Name.of(C.Callee).isStandard())
    return std::nullopt;
  const auto *Made = dyn_cast<CallExpr>(outermostContainerOf(U, C.Node));
  if (!Made || !U.Name.of(Made->getDirectCallee()).Library)
    return ofElement(*C.Node, Scope);
  if (U.Name.isSpace(C.Node->getType()))
    return ofProperties(*asCall(*Made, classOf(Scope)), Scope);
  return std::nullopt;
}

/// Whether \p E is a view that a container holds, or a view or policy that a
/// pair or a tuple does.
bool SpellingReader::isHeldView(const Expr &E) {
  if (E.isPRValue() || E.isTypeDependent())
    return false;
  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  const auto *Member = dyn_cast<MemberExpr>(&E);
  if (Name ? isa<BindingDecl>(Name->getDecl())
           : Member && U.Name.of(Member->getMemberDecl()).isStandard())
    return U.Name.handleOf(E.getType()) || hidesASpace(E.getType());
  if (!U.Name.handleOf(E.getType()))
    return false;
  const std::optional<Call> C = asCall(E, nullptr);
  const Handle *Container =
      C ? U.Name.handleOf(knownTypeOf(C->Object)) : nullptr;
  return C && (U.Name.of(C->Callee).isStandard() ||
               (Container && isElementAccess(*C, *Container)));
}

const CXXRecordDecl *SpellingReader::classOf(const SpellingScope &Scope) {
  return Scope.In ? Scope.In->Class : nullptr;
}

QualType SpellingReader::objectType(const Expr *Object, bool IsArrow) {
  const QualType Type = knownTypeOf(Object);
  return IsArrow && !Type.isNull() ? Type->getPointeeType() : Type;
}

/// The library's call that is given the lambda of \p Parameter, as in
/// `create_graph(space, [](auto root) { ... })`.
const Call *SpellingReader::callThatFills(const VarDecl &Parameter) {
  const Routine *Closure =
      isa<ParmVarDecl>(Parameter) ? U.Code.declarerOf(&Parameter) : nullptr;
  if (!Closure || !Closure->Lambda || !Closure->Parent ||
      !U.Name.ofType(Parameter.getType()).Library ||
      U.Name.handleOf(Parameter.getType()))
    return nullptr;
  for (const Call *C : Closure->Parent->Calls)
    if (const NameFacts &Facts = U.Name.of(C->named());
        Facts.Library == U.Name.ofType(Parameter.getType()).Library &&
        !Facts.Launches && llvm::any_of(C->Arguments, [&](const Expr *Each) {
          return bare(Each) == Closure->Lambda;
        }))
      return C;
  return nullptr;
}

Spelling SpellingReader::ofNamed(const ValueDecl &Named,
                                 const SpellingScope &Scope) {
  if (const Space S = U.Name.of(&Named).NamesSpace; S != Space::None)
    return S;
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  // As in `const auto place = ExecPlace::HOST`.
  if (Named.getType()->isEnumeralType())
    return Variable && !isa<ParmVarDecl>(Variable) && Variable->hasInit() &&
                   Named.getType().isConstQualified()
               ? unlessReplacedOnGpu(ofValue(Variable->getInit(), Scope), Named)
               : Spelling();
  if (const Call *Filler = Variable ? callThatFills(*Variable) : nullptr)
    return ofProperties(*Filler, {Filler->In});
  const Spelling Found =
      Variable && Variable->hasInit() && isDeduced(Variable->getType())
          ? ofValue(Variable->getInit(), Scope)
          : ofType(Named.getType(), Scope);
  return unlessReplacedOnGpu(Found, Named);
}

Spelling SpellingReader::unlessReplacedOnGpu(Spelling Found,
                                             const NamedDecl &Declared) {
  if (Found.empty() ||
      U.Branches.ofToken(Declared.getLocation()) != LeftOut::OfGpuBuild)
    return Found;
  if (isDeviceSpaceOnGpu(U, Declared))
    return Space::Device;
  // A GPU build's variant still runs on the device, but its memory may be
  // shared.
  Found.Agreed = Space::Unknown;
  return Found;
}

Spelling SpellingReader::ofResult(const Call &C, SpellingScope Scope) {
  const NameFacts &Facts = U.Name.of(C.named());
  if (Facts.NamesSpace != Space::None)
    return Facts.NamesSpace;
  if (isa<CXXConstructExpr>(C.Node))
    return isDeduced(C.Node->getType()) ? ofValue(C.argument(0), Scope)
                                        : ofType(C.Node->getType(), Scope);
  if (!C.Node->isTypeDependent() && !C.Node->getType()->isRecordType())
    return {};
  if (Facts.Rule && Facts.Rule->Memory == CallRule::Result::Spelled)
    return ofSpelledResult(C, Scope);
  if (Facts.Rule && Facts.Rule->Memory == CallRule::Result::Host &&
      U.Name.handleOf(C.Node->getType()))
    return Space::Host;
  if (Facts.Rule && Facts.Rule->Memory != CallRule::Result::Same)
    return Space::Unknown;
  if (const std::optional<Spelling> Listed = ofListed(C, Scope))
    return *Listed;
  // Setters and wrappers of a library return the policy that they were given.
  if (Facts.Library && !Facts.Rule && U.Name.handleOf(C.Node->getType()))
    return Space::Unknown;
  if (Facts.Library && !Facts.Rule && !C.Object)
    return ofProperties(C, Scope);
  if (Facts.Library)
    return ofValue(C.Object ? C.Object : C.argument(0), Scope);
  if (!C.Callee || isPickedBySpace(U, C.Callee))
    return Space::Unknown;

  const QualType Returned = C.Callee->getReturnType();
  const Routine *Body = U.Code.routineOf(C.Callee);
  const QualType Object = objectType(C.Object, C.IsArrow);
  Scope = {Body, {}, Object, Scope.DistrustAliases};
  if (!isDeduced(Returned))
    return unlessReplacedOnGpu(ofType(Returned, Scope), *C.Callee);
  return Body && Body->Returns.size() == 1 &&
                 whetherItIsCompiled(U, {Body->Returns[0]->getRetValue(), Body})
                     .isSure()
             ? unlessReplacedOnGpu(
                   ofValue(Body->Returns[0]->getRetValue(), Scope), *C.Callee)
             : Space::Unknown;
}

} // namespace clang::tidy::gpu
