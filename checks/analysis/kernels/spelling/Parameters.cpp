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

const TemplateDecl *
SpellingReader::templateDeclaring(const TemplateTypeParmType &Parameter,
                                  const SpellingScope &Scope) {
  const TemplateTypeParmDecl *Declared = Parameter.getDecl();
  const DeclContext *Owner = Declared ? Declared->getDeclContext() : nullptr;
  if (Owner && Owner->isFunctionOrMethod() && Scope.In)
    Owner =
        Scope.In->outermost().Function == cast<Decl>(Owner) ? Owner : nullptr;
  return primaryTemplateOf(cast_or_null<Decl>(Owner));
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
Spelling SpellingReader::ofParameter(const TemplateDecl *Template,
                                     unsigned Index, SpellingScope Scope) {
  if (!Template)
    return Space::Unknown;
  if (const auto *Written = specializationOf(*Template, Scope.Object)) {
    // A base is written in terms of the parameters of the object's class.
    const bool IsBase =
        Written != writtenSpecialization(Scope.Object.getNonReferenceType());
    return ofWrittenArgument(*Template, Written->template_arguments(), Index,
                             IsBase ? Scope : outside(Scope));
  }
  if (const SubstTemplateTypeParmType *Given = parameterBehind(Scope.Object);
      Given && !Wanted &&
      primaryTemplateOf(recordOf(Scope.Object)) == Template) {
    const llvm::SaveAndRestore Asking(
        Wanted, std::optional(ArgumentOf(Template, Index)));
    return ofParameter(primaryTemplateOf(Given->getAssociatedDecl()),
                       Given->getIndex(), outside(Scope));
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
      OfEach.push_back(ofFunctionArgument(*Template, *C, Index, AtCall));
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
    OfEach.push_back(ofParameter(Template, Index, AtCall));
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

Spelling SpellingReader::ofWrittenArgument(const TemplateDecl &Template,
                                           ArrayRef<TemplateArgument> Written,
                                           unsigned Index,
                                           const SpellingScope &Scope) {
  const TemplateParameterList &Parameters = *Template.getTemplateParameters();
  if (Index >= Parameters.size())
    return Space::Unknown;
  const auto *Parameter =
      dyn_cast<TemplateTypeParmDecl>(Parameters.getParam(Index));
  if (Parameter && Parameter->isParameterPack()) {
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

/// Where a `std::vector<Field>` lies says nothing of a `Field`.
static bool onlyHolds(Unit &U, QualType Parameter) {
  const NameFacts &Facts = U.Name.ofType(Parameter);
  return Facts.Owner || (Facts.Library && Facts.Library->IsHostOnly);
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
  const auto *Given =
      Class && (!U.Name.of(Class).Library || onlyHolds(U, Parameter))
          ? specializationOf(*Class, knownTypeOf(bare(Object)))
          : nullptr;
  if (Given)
    for (const auto [Position, Each] :
         llvm::enumerate(Declared->template_arguments()))
      if (Each.getKind() == TemplateArgument::Type &&
          mentionsParameter(Each.getAsType(), Depth, Index))
        return ofWrittenArgument(*Class, Given->template_arguments(), Position,
                                 Scope);
  return onlyHolds(U, Parameter) ? Spelling(Space::Unknown) : Spelling();
}

Spelling SpellingReader::ofFunctionArgument(const TemplateDecl &Template,
                                            const Call &C, unsigned Index,
                                            const SpellingScope &Scope) {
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
        U.Name.ofType(knownTypeOf(Argument)).Owner)
      continue;
    if (Deduced && !Deduced->empty())
      continue;
    Deduced = onlyHolds(U, Parameter->getType()) ? Spelling()
                                                 : ofValue(Argument, Scope);
    if (Deduced->empty())
      Deduced =
          ofClassArgument(Parameter->getType(), Argument, Depth, Index, Scope);
  }
  return Deduced ? *Deduced
                 : ofWrittenArgument(Template, Written, Index, Scope);
}

} // namespace clang::tidy::gpu
