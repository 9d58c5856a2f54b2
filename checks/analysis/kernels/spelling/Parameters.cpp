// What a template's users wrote for its parameters.
#include "checks/analysis/kernels/spelling/Reader.h"
#include "checks/support/LLVMVersions.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu {

static Spelling agreementOf(ArrayRef<Spelling> Alternatives) {
  Spelling All;
  // The parameter may be no space at all, but a layout or an index type.
  if (llvm::all_of(Alternatives, [](Spelling One) { return One.empty(); }))
    return All;
  for (const Spelling One : Alternatives) {
    // Writing no space means the default one, which differs from any written.
    All.SomewhereDevice |= One.SomewhereDevice || One.empty();
    All.Agreed = join(All.Agreed, One.empty() ? Space::Device : One.Agreed);
  }
  return All;
}

static bool mentionsParameter(QualType Type, unsigned Depth, unsigned Index) {
  return anyTypeWithin(Type.getNonPackExpansionType(), [&](QualType Each) {
    const auto *Parameter = dyn_cast<TemplateTypeParmType>(Each);
    return Parameter && Parameter->getDepth() == Depth &&
           Parameter->getIndex() == Index;
  });
}

const TemplateDecl *SpellingReader::primaryTemplateOf(const Decl *D) {
  if (const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(D))
    return Class->getSpecializedTemplate()->getCanonicalDecl();
  if (const auto *Function = dyn_cast_or_null<FunctionDecl>(D))
    if (Function->getPrimaryTemplate())
      return Function->getPrimaryTemplate()->getCanonicalDecl();
  if (D && D->getDescribedTemplate())
    D = D->getDescribedTemplate();
  return D ? dyn_cast<TemplateDecl>(D->getCanonicalDecl()) : nullptr;
}

static bool isParameterItself(QualType Declared) {
  return isa<TemplateTypeParmType>(Declared.getNonPackExpansionType()
                                       .getNonReferenceType()
                                       ->getPointeeOrArrayElementType()
                                       ->getCanonicalTypeInternal());
}

static const ClassTemplatePartialSpecializationDecl *
partialBehind(const Decl *Owner) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Owner);
  if (!Class || isa<ClassTemplatePartialSpecializationDecl>(Class))
    return cast_or_null<ClassTemplatePartialSpecializationDecl>(Class);
  return dyn_cast<ClassTemplatePartialSpecializationDecl *>(
      Class->getSpecializedTemplateOrPartial());
}

/// The `To` of `template <class To> struct Copy<Host, To>` is written second.
SpellingReader::Slot SpellingReader::slotOf(const Decl *Owner, unsigned Index) {
  const ClassTemplatePartialSpecializationDecl *Partial = partialBehind(Owner);
  if (!Partial)
    return {primaryTemplateOf(Owner), Index};
  const TemplateParameterList &Own = *Partial->getTemplateParameters();
  Slot Found;
  for (const auto [Position, Each] :
       llvm::enumerate(Partial->getTemplateArgsAsWritten()->arguments())) {
    const TemplateArgument &For = Each.getArgument();
    const Slot Here{primaryTemplateOf(Owner), static_cast<unsigned>(Position)};
    if (For.getKind() == TemplateArgument::Expression && Index < Own.size() &&
        For.getAsExpr()->getReferencedDeclOfCallee() == Own.getParam(Index))
      return Here;
    if (For.getKind() != TemplateArgument::Type ||
        !mentionsParameter(For.getAsType(), Own.getDepth(), Index))
      continue;
    if (isParameterItself(For.getAsType()))
      return Here;
    if (!Found.Template) {
      Found = Here;
      Found.Within = For.getAsType();
    }
  }
  return Found;
}

SpellingReader::Slot
SpellingReader::slotOf(const SubstTemplateTypeParmType &Substituted) {
  Slot Found = slotOf(Substituted.getAssociatedDecl(), Substituted.getIndex());
  Found.Given = Substituted.getReplacementType().getNonReferenceType();
  if (Substituted.getPackIndex() && Found.Within.isNull())
    Found.FromEnd = *Substituted.getPackIndex();
  return Found;
}

SpellingReader::Slot
SpellingReader::slotOf(const TemplateTypeParmType &Parameter,
                       const SpellingScope &Scope) {
  const TemplateTypeParmDecl *Declared = Parameter.getDecl();
  const DeclContext *Owner = Declared ? Declared->getDeclContext() : nullptr;
  if (Owner && Owner->isFunctionOrMethod() && Scope.In)
    Owner =
        Scope.In->outermost().Function == cast<Decl>(Owner) ? Owner : nullptr;
  return slotOf(cast_or_null<Decl>(Owner), Parameter.getIndex());
}

/// Where a `std::vector<Field>` or a `View<Field *>` lies says nothing of a
/// `Field`, while a `View<double *, Space>` does tell its `Space`.
static bool onlyHolds(Unit &U, QualType Declared, QualType Given) {
  const auto IsContainer = [&](QualType Type) {
    const NameFacts &Facts = U.Name.ofType(Type);
    return Facts.Owner || Facts.isStandard();
  };
  return !isParameterItself(Declared) &&
         (IsContainer(Declared) ||
          !recordOf(Declared.getNonPackExpansionType()) ||
          (recordOf(Given) && (U.Name.handleOf(Given) || IsContainer(Given))));
}

/// The parameter of a class or function template that the type came in by.
const SubstTemplateTypeParmType *
SpellingReader::parameterBehind(QualType Type) {
  const auto *Found =
      Type.isNull()
          ? nullptr
          : Type.getNonReferenceType()->getAs<SubstTemplateTypeParmType>();
  return Found && !isa<TypeAliasTemplateDecl>(Found->getAssociatedDecl())
             ? Found
             : nullptr;
}

/// Where the scope's object was written.
static SpellingScope outside(SpellingScope Scope) {
  if (Scope.Outer)
    return *Scope.Outer;
  Scope.Object = {};
  return Scope;
}

/// That of a constructor, or the `Search<Space>` of `Search<Space>::run()`.
static QualType classNamedBy(const Call &C) {
  if (isa<CXXConstructExpr>(C.Node))
    return C.Node->getType();
  const auto *Plain = dyn_cast<CallExpr>(C.Node);
  const auto *Name =
      Plain && !C.Object
          ? dyn_cast<DeclRefExpr>(Plain->getCallee()->IgnoreParenImpCasts())
          : nullptr;
  return Name && Name->hasQualifier() ? typeIn(Name->getQualifier())
                                      : QualType();
}

/// Goes back to what the template's users wrote.
Spelling SpellingReader::ofParameter(const Slot &Asked, SpellingScope Scope) {
  const TemplateDecl *Template = Asked.Template;
  if (!Template)
    return Space::Unknown;
  if (const auto *Written = specializationOf(*Template, Scope.Object)) {
    // A base is written in terms of the parameters of the object's class.
    const bool IsBase =
        Written != writtenSpecialization(Scope.Object.getNonReferenceType());
    return ofWrittenArgument(Asked, Written->template_arguments(),
                             IsBase ? Scope : outside(Scope));
  }
  if (const SubstTemplateTypeParmType *Given = parameterBehind(Scope.Object);
      Given && !Wanted &&
      primaryTemplateOf(recordOf(Scope.Object)) == Template) {
    const llvm::SaveAndRestore Asking(Wanted, std::optional(Asked));
    return ofParameter(slotOf(*Given), outside(Scope));
  }
  if (!Scope.In)
    return Space::Unknown;
  const Routine *In = Scope.In;
  while (In->Parent && primaryTemplateOf(In->Function) != Template)
    In = In->Parent;
  const bool IsOfFunction = isa<FunctionTemplateDecl>(Template);
  if (IsOfFunction && primaryTemplateOf(In->Function) != Template)
    return Space::Unknown;

  ArrayRef<const Call *> Callers = U.Code.callersOf(*In);
  ArrayRef<const Call *> Further;
  if (!Scope.Callers.empty() &&
      llvm::is_contained(Callers, Scope.Callers.front())) {
    Callers = Scope.Callers.take_front();
    Further = Scope.Callers.drop_front();
  }
  SmallVector<Spelling, 4> OfEach;
  for (const Call *C : Callers) {
    SpellingScope AtCall{C->In, Further, {}, Scope.DistrustAliases};
    if (++Steps > MaxSteps)
      return Space::Unknown;
    if (IsOfFunction) {
      OfEach.push_back(ofFunctionArgument(Asked, *C, AtCall));
      continue;
    }
    const QualType Named = classNamedBy(*C);
    AtCall.Object = Named.isNull() ? objectType(C->Object, C->IsArrow) : Named;
    const bool IsOwnObject = Named.isNull() && C->In->Class &&
                             (!C->Object || isa<CXXThisExpr>(bare(C->Object)));
    if (!IsOwnObject && !specializationOf(*Template, AtCall.Object) &&
        !(parameterBehind(AtCall.Object) &&
          primaryTemplateOf(recordOf(AtCall.Object)) == Template))
      return Space::Unknown;
    OfEach.push_back(ofParameter(Asked, AtCall));
  }
  return OfEach.empty() ? Space::Unknown : agreementOf(OfEach);
}

/// How \p Object, or the base list of one of its classes, spells \p Template.
const TemplateSpecializationType *
SpellingReader::specializationOf(const TemplateDecl &Template,
                                 QualType Object) {
  const TemplateSpecializationType *Found = nullptr;
  const auto Spells = [&](QualType Type) {
    const auto *Written = writtenSpecialization(Type);
    if (Written &&
        primaryTemplateOf(Written->getTemplateName().getAsTemplateDecl()) ==
            &Template)
      Found = Written;
    return Found != nullptr;
  };
  if (!Object.isNull() && !Spells(Object.getNonReferenceType()))
    anyInHierarchy(recordOf(Object), [&](const CXXRecordDecl &Each) {
      return Each.hasDefinition() &&
             llvm::any_of(Each.bases(), [&](const CXXBaseSpecifier &Base) {
               return Spells(Base.getType());
             });
    });
  return Found;
}

Spelling SpellingReader::ofWrittenArgument(const Slot &Asked,
                                           ArrayRef<TemplateArgument> Written,
                                           const SpellingScope &Scope) {
  const unsigned Index = Asked.Index;
  if (!Asked.Within.isNull() && onlyHolds(U, Asked.Within, Asked.Given))
    return Index < Written.size() &&
                   Written[Index].getKind() == TemplateArgument::Type
               ? ofHeld(Written[Index].getAsType(), Asked.Given, Scope)
               : Space::Unknown;
  const TemplateParameterList &Parameters =
      *Asked.Template->getTemplateParameters();
  if (Index >= Parameters.size())
    return Index < Written.size() ? ofArgument(Written[Index], Scope)
                                  : Space::Unknown;
  const auto *Parameter =
      dyn_cast<TemplateTypeParmDecl>(Parameters.getParam(Index));
  if (Asked.FromEnd)
    return Index + *Asked.FromEnd < Written.size()
               ? ofArgument(Written.drop_back(*Asked.FromEnd).back(), Scope)
               : Space::Unknown;
  if (Parameter && Parameter->isParameterPack() && Asked.Within.isNull()) {
    Spelling Found;
    for (const TemplateArgument &Each :
         Written.drop_front(std::min<size_t>(Index, Written.size())))
      Found = strongest(Found, ofArgument(Each, Scope));
    return Found;
  }
  if (Index < Written.size())
    return ofArgument(Written[Index], Scope);
  if (const auto *Flag =
          dyn_cast<NonTypeTemplateParmDecl>(Parameters.getParam(Index));
      Flag && Flag->hasDefaultArgument())
    return ofArgument(Flag->getDefaultArgument().getArgument(), {});
  return Parameter && Parameter->hasDefaultArgument()
             ? ofArgument(Parameter->getDefaultArgument().getArgument(), {})
             : Space::Unknown;
}

/// For a parameter such as `Mesh<Space> &`, what the object's type has there.
Spelling SpellingReader::ofClassArgument(QualType Parameter, const Expr *Object,
                                         unsigned Depth, unsigned Index,
                                         const SpellingScope &Scope) {
  const auto *Declared = writtenSpecialization(Parameter.getNonReferenceType());
  const TemplateDecl *Class =
      Declared
          ? primaryTemplateOf(Declared->getTemplateName().getAsTemplateDecl())
          : nullptr;
  const auto *Given = Class && !U.Name.of(Class).Library
                          ? specializationOf(*Class, knownTypeOf(bare(Object)))
                          : nullptr;
  if (Given)
    for (const auto [Position, Each] :
         llvm::enumerate(Declared->template_arguments()))
      if (Each.getKind() == TemplateArgument::Type &&
          mentionsParameter(Each.getAsType(), Depth, Index))
        return ofWrittenArgument(slotOf(Class, Position),
                                 Given->template_arguments(), Scope);
  return {};
}

Spelling SpellingReader::ofFunctionArgument(const Slot &Asked, const Call &C,
                                            const SpellingScope &Scope) {
  const TemplateDecl &Template = *Asked.Template;
  const unsigned Index = Asked.Index;
  SmallVector<TemplateArgument, 4> Written;
  for (const TemplateArgumentLoc &Argument : C.TemplateArguments)
    Written.push_back(Argument.getArgument());
  const auto &Pattern = *cast<FunctionDecl>(Template.getTemplatedDecl());
  const unsigned Depth = Template.getTemplateParameters()->getDepth();
  std::optional<Spelling> Deduced;
  for (const auto [Position, Argument] : llvm::enumerate(C.Arguments)) {
    const ParmVarDecl *Parameter = parameterFor(Pattern, Position);
    if (Index < Written.size() || !Parameter ||
        !mentionsParameter(Parameter->getType(), Depth, Index))
      continue;
    // A pack holds the label and the functor beside the policy.
    if (Parameter->isParameterPack() &&
        (Asked.FromEnd ? Position + *Asked.FromEnd + 1 != C.Arguments.size()
                       : U.Name.ofType(knownTypeOf(Argument)).Owner != nullptr))
      continue;
    if (Deduced && !Deduced->empty())
      continue;
    Deduced = onlyHolds(U, Parameter->getType(), Asked.Given)
                  ? ofHeld(knownTypeOf(bare(Argument)), Asked.Given, Scope)
                  : ofValue(Argument, Scope);
    if (Deduced->empty())
      Deduced =
          ofClassArgument(Parameter->getType(), Argument, Depth, Index, Scope);
  }
  return Deduced ? *Deduced : ofWrittenArgument(Asked, Written, Scope);
}

} // namespace clang::tidy::gpu
