// The space that a type spells, through aliases and template arguments.
#include "checks/analysis/build/Conditions.h"
#include "checks/analysis/kernels/spelling/Compiled.h"
#include "checks/analysis/kernels/spelling/Reader.h"
#include "checks/support/LLVMVersions.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu {

const TemplateSpecializationType *
SpellingReader::writtenSpecialization(QualType Type) {
  const auto *Found =
      Type.isNull() ? nullptr : Type->getAs<TemplateSpecializationType>();
  return Found && Found->isTypeAlias()
             ? writtenSpecialization(Found->getAliasedType())
             : Found;
}

/// Of the arguments of one policy or view, the most telling one.
Spelling SpellingReader::strongest(Spelling A, Spelling B) {
  for (const Space S : {Space::Both, Space::Device, Space::Host})
    if (A.Agreed == S || B.Agreed == S)
      return S;
  return A.empty() || B.SomewhereDevice ? B : A;
}

Spelling SpellingReader::ofType(QualType Written, SpellingScope Scope) {
  if (Written.isNull())
    return {};
  if (++Steps > MaxSteps)
    return Space::Unknown;
  const Type *T = namedType(Written.getTypePtr());
  if (const auto *Reference = dyn_cast<ReferenceType>(T))
    return ofType(Reference->getPointeeTypeAsWritten(), Scope);
  if (const auto *Pack = dyn_cast<PackExpansionType>(T))
    return ofType(Pack->getPattern(), Scope);
  if (Wanted) {
    const Slot Asked = *Wanted;
    const llvm::SaveAndRestore Answered(Wanted, std::optional<Slot>());
    Scope.Object = Written;
    return specializationOf(*Asked.Template, Written) ||
                   parameterBehind(Written)
               ? ofParameter(Asked, Scope)
               : Space::Unknown;
  }
  if (!T->isDependentType() && !Written.getNonReferenceType()->isRecordType())
    return {};
  if (const Space Compiled = compiledSpaceOf(U, Written);
      Compiled != Space::None)
    return Compiled;
  if (const auto *Alias = dyn_cast<TypedefType>(T))
    return ofAlias(*Alias->getDecl(), Alias->desugar(),
                   ownerOfAlias(Written.getTypePtr()), Scope);
  if (const auto *Specialization = dyn_cast<TemplateSpecializationType>(T))
    return ofSpecialization(*Specialization, Scope);
  if (const auto *Substituted = dyn_cast<SubstTemplateTypeParmType>(T)) {
    if (isa<TypeAliasTemplateDecl>(Substituted->getAssociatedDecl()))
      return ofAliasArgument(*Substituted, Scope);
    const Spelling Found = ofParameter(slotOf(*Substituted), Scope);
    // A space whose spelling was lost is not thereby the default one.
    return Found.empty() && U.Name.isSpace(Written) ? Space::Unknown : Found;
  }
  if (const auto *Parameter = dyn_cast<TemplateTypeParmType>(T))
    return ofParameter(slotOf(*Parameter, Scope), Scope);
  if (const auto *Using = dyn_cast<UsingType>(T))
    if (const auto *Alias =
            dyn_cast<TypedefNameDecl>(shadowOf(*Using)->getTargetDecl()))
      return ofAlias(*Alias, Alias->getUnderlyingType(), {}, Scope);
  if (const auto *Decltype = dyn_cast<DecltypeType>(T))
    return ofValue(Decltype->getUnderlyingExpr(), Scope);
  if (const auto *Dependent = dyn_cast<DependentNameType>(T))
    return ofDependentName(*Dependent, Scope);
  if (isa<TagType>(T) || isa<UsingType>(T))
    return ofClass(*Written, Scope);
  const QualType Next = T->getLocallyUnqualifiedSingleStepDesugaredType();
  if (Next.getTypePtr() != T)
    return ofType(Next, Scope);
  return T->isPointerType() || T->isArrayType() ? Space::None : Space::Unknown;
}

Spelling SpellingReader::ofArgument(const TemplateArgument &Argument,
                                    const SpellingScope &Scope) {
  if (Argument.getKind() == TemplateArgument::Type)
    return ofType(Argument.getAsType(), Scope);
  if (Argument.getKind() != TemplateArgument::Expression)
    return {};
  if (AsksForFlag)
    return isFixed(Argument.getAsExpr(), Scope) ? Space::Both : Space::Unknown;
  // As in `Array<int, 1, MemorySpace::Device>`.
  const auto *Name =
      dyn_cast<DeclRefExpr>(Argument.getAsExpr()->IgnoreImplicit());
  return Name ? U.Name.of(Name->getDecl()).NamesSpace : Space::None;
}

/// In a CPU build, `Arrays<Host>` also selects the specialisation that was
/// written for the device, and the reverse.
bool SpellingReader::selectsAsWritten(QualType Owner,
                                      const DeclContext &Selected,
                                      const SpellingScope &Scope) {
  const auto *Special = dyn_cast<ClassTemplateSpecializationDecl>(&Selected);
  if (Special && !Special->isExplicitSpecialization())
    Special = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
        Special->getTemplateInstantiationPattern());
  if (!Special || !Special->getTemplateArgsAsWritten())
    return true;
  const TemplateDecl &Template =
      *Special->getSpecializedTemplate()->getCanonicalDecl();
  const TemplateSpecializationType *Given = specializationOf(Template, Owner);
  for (const auto [Index, Each] :
       llvm::enumerate(Special->getTemplateArgsAsWritten()->arguments())) {
    const TemplateArgument &For = Each.getArgument();
    if (For.getKind() == TemplateArgument::Type &&
        U.Name.isSpace(For.getAsType()) &&
        (!Given || ofWrittenArgument(slotOf(&Template, Index),
                                     Given->template_arguments(), Scope)
                           .Agreed != ofArgument(For, {}).Agreed))
      return false;
  }
  return true;
}

static bool isHeldBy(Unit &U, QualType Owner, QualType Part) {
  return U.Name.handleOf(Part) && recordOf(Part) != recordOf(Owner) &&
         anyTypeWithin(Owner, [&](QualType Each) {
           return U.Context.hasSameUnqualifiedType(Each, Part);
         });
}

Spelling SpellingReader::ofAlias(const NamedDecl &Alias, QualType Aliased,
                                 QualType Owner, SpellingScope Scope) {
  const SpellingScope Around = Scope;
  const NameFacts &Facts = U.Name.of(&Alias);
  if (Facts.NamesSpace != Space::None)
    return Facts.NamesSpace;
  if (!Owner.isNull()) {
    // A view's layout is no more on the host than on the device.
    if (Facts.Library && !Aliased->isDependentType() && !hidesASpace(Aliased))
      return {};
    if (const auto *Choice = writtenSpecialization(Owner);
        Choice && recordOf(Owner) && recordOf(Owner)->isInStdNamespace() &&
        recordOf(Owner)->getName() == "conditional")
      return ofConditional(*Choice, Scope);
    // `View<Field *, HostSpace>::value_type` is not the host's.
    if (Facts.Library && isHeldBy(U, Owner, Aliased.getNonReferenceType()))
      return ofHeld(Owner, Aliased.getNonReferenceType(), Scope);
    // The members of a standard trait say nothing of the trait's arguments.
    if (Facts.Library)
      return Alias.getDeclContext()
                     ->getEnclosingNamespaceContext()
                     ->isStdNamespace()
                 ? Space::Unknown
                 : ofType(Owner, Scope);
    if (!selectsAsWritten(Owner, *Alias.getDeclContext(), Scope))
      return Space::Unknown;
    Scope.Object = Owner;
    Scope.Outer = &Around;
  }
  const Spelling Found = ofType(Aliased, Scope);
  if (Facts.Library)
    return Found;
  if (Scope.DistrustAliases && Found.Agreed == Space::Host &&
      Alias.getDeclContext()->isFileContext() &&
      !U.Name.guessFrom(shortName(Alias)).Host)
    return Space::Unknown;
  return unlessReplacedOnGpu(Found, Alias);
}

/// Whether an enumerator that was given for a template's parameter decides it.
static bool comparesEnumerators(const Expr *Condition) {
  const auto *Comparison =
      dyn_cast<BinaryOperator>(Condition->IgnoreImplicit()->IgnoreParens());
  const auto IsPlain = [](const Expr *E) {
    E = E->IgnoreParenImpCasts();
    const auto *Name = dyn_cast<DeclRefExpr>(E);
    return E->getType()->isEnumeralType() &&
           (!Name || isa<EnumConstantDecl>(Name->getDecl()));
  };
  return Comparison && Comparison->isEqualityOp() &&
         IsPlain(Comparison->getLHS()) && IsPlain(Comparison->getRHS());
}

/// `Column<true>` means the same in every build, and `Column<is_gpu<Space>>`
/// does not.
bool SpellingReader::isFixed(const Expr *Flag, const SpellingScope &Scope) {
  Flag = Flag->IgnoreImplicit();
  if (isa<ParenExpr, UnaryOperator, BinaryOperator>(Flag))
    return llvm::all_of(Flag->children(), [&](const Stmt *Operand) {
      return isFixed(cast<Expr>(Operand), Scope);
    });
  const auto *Given = dyn_cast<SubstNonTypeTemplateParmExpr>(Flag);
  if (!Given || isSameInAllBuilds(U, Flag))
    return isSameInAllBuilds(U, Flag);
  if (++Steps > MaxSteps)
    return false;
  if (isa<TypeAliasTemplateDecl>(Given->getAssociatedDecl())) {
    const AliasUse *Use = openUseOf(Given->getAssociatedDecl());
    if (!Use || Given->getIndex() >= Use->Written.template_arguments().size())
      return false;
    const TemplateArgument &Written =
        Use->Written.template_arguments()[Given->getIndex()];
    const llvm::SaveAndRestore Outside(OpenAlias, Use->Outer);
    return Written.getKind() == TemplateArgument::Expression &&
           isFixed(Written.getAsExpr(), Scope);
  }
  const llvm::SaveAndRestore Asking(AsksForFlag, true);
  return ofParameter(slotOf(Given->getAssociatedDecl(), Given->getIndex()),
                     Scope)
             .Agreed == Space::Both;
}

Spelling SpellingReader::ofConditional(const TemplateSpecializationType &Choice,
                                       const SpellingScope &Scope) {
  const ArrayRef<TemplateArgument> Given = Choice.template_arguments();
  if (Given.size() != 3)
    return Space::Unknown;
  const Spelling IfTrue = ofArgument(Given[1], Scope);
  const Spelling IfFalse = ofArgument(Given[2], Scope);
  if (IfTrue.Agreed == IfFalse.Agreed)
    return IfTrue.empty() ? Space::Unknown : IfTrue;
  const Expr *Condition = Given[0].getKind() == TemplateArgument::Expression
                              ? Given[0].getAsExpr()
                              : nullptr;
  const std::optional<bool> Holds = constantCondition(Condition, U.Context);
  if (!Holds)
    return Space::Unknown;
  // A GPU build may compute `Side::Gpu` where this one has `Side::Cpu`, but not
  // the reverse.
  const Spelling Picked = *Holds ? IfTrue : IfFalse;
  return !Picked.empty() && (isFixed(Condition, Scope) ||
                             (Picked.Agreed == Space::Device &&
                              comparesEnumerators(Condition)))
             ? Picked
             : Space::Unknown;
}

Spelling SpellingReader::ofDependentName(const DependentNameType &Name,
                                         const SpellingScope &Scope) {
  const NameFacts &Facts = U.Name.ofMemberType(Name.getIdentifier()->getName());
  if (Facts.NamesSpace != Space::None)
    return Facts.NamesSpace;
  const QualType Owner = ownerOfName(Name, U.Context);
  for (const NamedDecl *Member :
       lookUpMember(recordOf(Owner), Name.getIdentifier()))
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Member))
      return ofAlias(*Alias, Alias->getUnderlyingType(), Owner, Scope);
  const bool FollowsOwner =
      Facts.Rule && Facts.Rule->Memory == CallRule::Result::Same;
  return FollowsOwner && ofType(Owner, Scope).Agreed == Space::Host
             ? Space::Host
             : Space::Unknown;
}

Spelling
SpellingReader::ofSpecialization(const TemplateSpecializationType &Written,
                                 const SpellingScope &Scope) {
  const TemplateDecl *Template = Written.getTemplateName().getAsTemplateDecl();
  if (!Template || isa<TemplateTemplateParmDecl>(Template))
    return Space::Unknown;
  if (Template->isInStdNamespace() && Template->getName() == "conditional_t")
    return ofConditional(Written, Scope);
  if (Written.isTypeAlias()) {
    const AliasUse Use{Written, OpenAlias};
    const llvm::SaveAndRestore Inside(OpenAlias, &Use);
    const QualifiedTemplateName *Qualified =
        Written.getTemplateName().getAsQualifiedTemplateName();
    return ofAlias(*Template, Written.getAliasedType(),
                   Qualified ? typeIn(Qualified->getQualifier()) : QualType(),
                   Scope);
  }
  const NameFacts &Facts = U.Name.of(Template);
  if (Facts.NamesSpace != Space::None)
    return Facts.NamesSpace;
  if (!Facts.Library && !Facts.AsHandle)
    return ofBases(recordOf(QualType(&Written, 0)),
                   {Scope.In, Scope.Callers, QualType(&Written, 0),
                    Scope.DistrustAliases});

  ArrayRef<TemplateArgument> Arguments = Written.template_arguments();
  const Handle *View = Facts.AsHandle;
  if (View && View->Allocator) {
    if (*View->Allocator >= Arguments.size())
      return View->Default;
    const Spelling Allocator = ofArgument(Arguments[*View->Allocator], Scope);
    return Allocator.empty() ? Space::Unknown : Allocator;
  }
  Spelling Found;
  // A view's first argument is its element type.
  for (const TemplateArgument &Argument :
       Arguments.drop_front(View && !Arguments.empty())) {
    const Spelling One = ofArgument(Argument, Scope);
    Found = strongest(Found, One);
    // In `Device<Gpu, Memory>`, an unread Memory may be shared.
    if (One.Agreed == Space::Unknown &&
        Argument.getKind() == TemplateArgument::Type &&
        U.Name.isSpace(Argument.getAsType()))
      Found.Agreed = Space::Unknown;
    // In `Array<float, 2, Where>`, a number may stand for a space.
    if (View && Found.empty() &&
        Argument.getKind() == TemplateArgument::Expression &&
        !isa<IntegerLiteral>(Argument.getAsExpr()->IgnoreImplicit()))
      Found = Space::Unknown;
  }
  return Found.empty() && View ? View->Default : Found;
}

const SpellingReader::AliasUse *
SpellingReader::openUseOf(const Decl *Template) const {
  const AliasUse *Use = OpenAlias;
  while (Use && Use->Written.getTemplateName().getAsTemplateDecl() != Template)
    Use = Use->Outer;
  return Use;
}

/// LLVM 19 substitutes an alias template's arguments without their spelling.
Spelling
SpellingReader::ofAliasArgument(const SubstTemplateTypeParmType &Substituted,
                                const SpellingScope &Scope) {
  const QualType Replacement = Substituted.getReplacementType();
  const AliasUse *Use = openUseOf(Substituted.getAssociatedDecl());
  if (!Use || !Replacement.isCanonical())
    return ofType(Replacement, Scope);
  const ArrayRef<TemplateArgument> Given = Use->Written.template_arguments();
  // A pack's elements are counted from its end.
  const size_t Index = Substituted.getPackIndex()
                           ? Given.size() - 1 - *Substituted.getPackIndex()
                           : Substituted.getIndex();
  if (Index >= Given.size())
    return ofType(Replacement, Scope);
  const llvm::SaveAndRestore Outside(OpenAlias, Use->Outer);
  return ofArgument(Given[Index], Scope);
}

Spelling SpellingReader::ofBases(const CXXRecordDecl *Record,
                                 const SpellingScope &Scope) {
  Spelling Found;
  if (Record && Record->hasDefinition() && !Record->isLambda())
    for (const CXXBaseSpecifier &Base : Record->bases())
      if (U.Name.ofType(Base.getType()).Library)
        Found = strongest(Found, ofType(Base.getType(), Scope));
  // An allocator that derives from `std::allocator` may allocate anywhere.
  return Found.Agreed == Space::Host &&
                 !Record->lookup(&U.Context.Idents.get("allocate")).empty()
             ? Space::Unknown
             : Found;
}

Spelling SpellingReader::ofClass(const Type &T, const SpellingScope &Scope) {
  const CXXRecordDecl *Record = T.getAsCXXRecordDecl();
  const NameFacts &Facts = U.Name.of(Record);
  if (!Facts.Library && Facts.NamesSpace == Space::None && !Facts.AsHandle)
    return ofBases(Record, Scope);
  const bool IsWritten = !T.isCanonicalUnqualified();
  if (Facts.NamesSpace != Space::None)
    return IsWritten || Facts.NamesSpace != Space::Host ? Facts.NamesSpace
                                                        : Space::Unknown;
  return hidesASpace(QualType(&T, 0)) ? Space::Unknown : Space::None;
}

bool SpellingReader::hidesASpace(QualType Type) {
  return U.Name.ofType(Type).AsHandle ||
         anyTypeWithin(Type,
                       [&](QualType Each) { return U.Name.isSpace(Each); });
}

} // namespace clang::tidy::gpu
