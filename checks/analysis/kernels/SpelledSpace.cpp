#include "checks/analysis/kernels/SpelledSpace.h"
#include "checks/LLVMVersions.h"
#include "checks/analysis/kernels/Guards.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu {
namespace {

/// Bounds one question, so that recursive templates end.
constexpr unsigned MaxSteps = 400;

void addAlternative(Spelling &All, Spelling One) {
  // Writing no space means the default one, which differs from any written.
  All.SomewhereDevice |= One.SomewhereDevice || One.empty();
  All.Agreed = join(All.Agreed, One.empty() ? Space::Device : One.Agreed);
}

/// Of the arguments of one policy or view, the most telling one.
Spelling strongest(Spelling A, Spelling B) {
  for (const Space S : {Space::Both, Space::Device, Space::Host})
    if (A.Agreed == S || B.Agreed == S)
      return S;
  return A.empty() || B.SomewhereDevice ? B : A;
}

bool mentionsParameter(QualType Type, unsigned Depth, unsigned Index) {
  return anyTypeWithin(Type.getNonPackExpansionType(), [&](QualType Each) {
    const auto *Parameter = dyn_cast<TemplateTypeParmType>(Each);
    return Parameter && Parameter->getDepth() == Depth &&
           Parameter->getIndex() == Index;
  });
}

bool isDeduced(QualType Type) {
  return Type.getNonReferenceType()->getContainedDeducedType() != nullptr;
}

const TemplateSpecializationType *writtenSpecialization(QualType Type) {
  const auto *Found =
      Type.isNull() ? nullptr : Type->getAs<TemplateSpecializationType>();
  return Found && Found->isTypeAlias()
             ? writtenSpecialization(Found->getAliasedType())
             : Found;
}

const TemplateDecl *primaryTemplateOf(const Decl *D) {
  if (const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(D))
    return Class->getSpecializedTemplate()->getCanonicalDecl();
  if (const auto *Function = dyn_cast_or_null<FunctionDecl>(D))
    if (Function->getPrimaryTemplate())
      return Function->getPrimaryTemplate()->getCanonicalDecl();
  if (D && D->getDescribedTemplate())
    D = D->getDescribedTemplate();
  return D ? dyn_cast<TemplateDecl>(D->getCanonicalDecl()) : nullptr;
}

/// An alias template that is being read, within the one that it was met in.
struct AliasUse {
  const TemplateSpecializationType &Written;
  const AliasUse *Outer;
};

class Reader {
public:
  explicit Reader(Unit &U) : U(U) {}

  Spelling ofType(QualType Written, SpellingScope Scope) {
    if (Written.isNull())
      return {};
    if (++Steps > MaxSteps)
      return Space::Unknown;
    const Type *T = namedType(Written.getTypePtr());
    if (const auto *Reference = dyn_cast<ReferenceType>(T))
      return ofType(Reference->getPointeeTypeAsWritten(), Scope);
    if (const auto *Pack = dyn_cast<PackExpansionType>(T))
      return ofType(Pack->getPattern(), Scope);
    if (!T->isDependentType() && !Written.getNonReferenceType()->isRecordType())
      return {};
    if (const auto *Alias = dyn_cast<TypedefType>(T))
      return ofAlias(*Alias->getDecl(), Alias->desugar(),
                     ownerOfAlias(Written.getTypePtr()), Scope);
    if (const auto *Specialization = dyn_cast<TemplateSpecializationType>(T))
      return ofSpecialization(*Specialization, Scope);
    if (const auto *Substituted = dyn_cast<SubstTemplateTypeParmType>(T)) {
      if (isa<TypeAliasTemplateDecl>(Substituted->getAssociatedDecl()))
        return ofAliasArgument(*Substituted, Scope);
      return ofParameter(primaryTemplateOf(Substituted->getAssociatedDecl()),
                         Substituted->getIndex(), Scope);
    }
    if (const auto *Parameter = dyn_cast<TemplateTypeParmType>(T))
      return ofParameter(templateDeclaring(*Parameter, Scope),
                         Parameter->getIndex(), Scope);
    if (const auto *Using = dyn_cast<UsingType>(T))
      if (const auto *Alias = dyn_cast<TypedefNameDecl>(targetOf(*Using)))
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
    return T->isPointerType() || T->isArrayType() ? Space::None
                                                  : Space::Unknown;
  }

  Spelling ofValue(const Expr *Value, SpellingScope Scope) {
    const Expr *E = bare(Value);
    if (!E || isa<LambdaExpr>(E))
      return {};
    if (++Steps > MaxSteps)
      return Space::Unknown;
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
      if (Access->Base && !isa<CXXThisExpr>(bare(Access->Base)))
        Scope.Object = objectType(Access->Base, Access->IsArrow);
      return ofType(Access->field()->getType(), Scope);
    }
    return ofType(E->getType(), Scope);
  }

  Spelling ofCall(const Call &C, unsigned ArgumentCount,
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

  Spelling ofSpelledResult(const Call &C, const SpellingScope &Scope) {
    // A view among the arguments tells its own space, not that of the result.
    const auto Written =
        C.Arguments.take_until(llvm::IsaPred<CXXDefaultArgExpr>);
    const auto Leading =
        Written.drop_back(!Written.empty())
            .take_until([&](const Expr *Argument) {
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

private:
  /// Host memory may be named beside a device's queue, but not the reverse.
  Spelling ofProperties(const Call &C, const SpellingScope &Scope) {
    Spelling Found;
    for (const Expr *Argument : C.Arguments) {
      if (U.Name.ofType(knownTypeOf(Argument)).Owner)
        continue;
      const Spelling One = ofValue(Argument, Scope);
      if (Found.empty() || One.Agreed == Space::Host ||
          One.Agreed == Space::Both)
        Found = One;
    }
    return Found;
  }

  /// The views in a container are spelled as its first template argument.
  Spelling ofElement(const Call &Access, SpellingScope Scope) {
    const auto *Container =
        writtenSpecialization(objectType(Access.Object, Access.IsArrow));
    if (!Container || Container->template_arguments().empty() ||
        Container->template_arguments()[0].getKind() != TemplateArgument::Type)
      return Space::Unknown;
    QualType Element = Container->template_arguments()[0].getAsType();
    while (Element->isPointerType())
      Element = Element->getPointeeType();
    if (!U.Name.handleOf(Element) || Element->isDependentType())
      return Space::Unknown;
    Scope.Object = {};
    return ofType(Element, Scope);
  }

  static const CXXRecordDecl *classOf(const SpellingScope &Scope) {
    return Scope.In ? Scope.In->Class : nullptr;
  }

  static QualType objectType(const Expr *Object, bool IsArrow) {
    const QualType Type = knownTypeOf(Object);
    return IsArrow && !Type.isNull() ? Type->getPointeeType() : Type;
  }

  Spelling ofArgument(const TemplateArgument &Argument,
                      const SpellingScope &Scope) {
    return Argument.getKind() == TemplateArgument::Type
               ? ofType(Argument.getAsType(), Scope)
               : Spelling();
  }

  Spelling ofNamed(const ValueDecl &Named, const SpellingScope &Scope) {
    if (const Space S = U.Name.of(&Named).NamesSpace; S != Space::None)
      return S;
    const auto *Variable = dyn_cast<VarDecl>(&Named);
    const Spelling Found =
        Variable && Variable->hasInit() && isDeduced(Variable->getType())
            ? ofValue(Variable->getInit(), Scope)
            : ofType(Named.getType(), Scope);
    return unlessReplacedOnGpu(Found, Named);
  }

  Spelling unlessReplacedOnGpu(Spelling Found, const NamedDecl &Declared) {
    // A GPU build's variant still runs on the device, but its memory may be
    // shared.
    if (!Found.empty() &&
        U.Branches.ofToken(Declared.getLocation()) == LeftOut::OfGpuBuild)
      Found.Agreed = Space::Unknown;
    return Found;
  }

  Spelling ofResult(const Call &C, SpellingScope Scope) {
    const NameFacts &Facts = U.Name.of(C.named());
    if (Facts.NamesSpace != Space::None)
      return Facts.NamesSpace;
    if (isa<CXXConstructExpr>(C.Node))
      return isDeduced(C.Node->getType()) ? ofValue(C.argument(0), Scope)
                                          : ofType(C.Node->getType(), Scope);
    if (!C.Node->isTypeDependent() && !C.Node->getType()->isRecordType())
      return {};
    if (const Handle *Container = U.Name.handleOf(knownTypeOf(C.Object));
        Container && isElementAccess(C, *Container) && C.Node->isGLValue() &&
        U.Name.handleOf(C.Node->getType()))
      return ofElement(C, Scope);
    if (Facts.Rule && Facts.Rule->Memory == CallRule::Result::Spelled)
      return ofSpelledResult(C, Scope);
    if (Facts.Rule && Facts.Rule->Memory == CallRule::Result::Host &&
        U.Name.handleOf(C.Node->getType()))
      return Space::Host;
    if (Facts.Rule && Facts.Rule->Memory != CallRule::Result::Same)
      return Space::Unknown;
    // Setters and wrappers of a library return the policy that they were given.
    if (Facts.Library && !Facts.Rule && U.Name.handleOf(C.Node->getType()))
      return Space::Unknown;
    if (Facts.Library && !Facts.Rule && !C.Object)
      return ofProperties(C, Scope);
    if (Facts.Library)
      return ofValue(C.Object ? C.Object : C.argument(0), Scope);
    if (!C.Callee)
      return Space::Unknown;

    const QualType Returned = C.Callee->getReturnType();
    const Routine *Body = U.Code.routineOf(C.Callee);
    const QualType Object = objectType(C.Object, C.IsArrow);
    Scope = {Body, {}, Object, Scope.DistrustAliases};
    if (!isDeduced(Returned))
      return unlessReplacedOnGpu(ofType(Returned, Scope), *C.Callee);
    return Body && Body->Returns.size() == 1 &&
                   !isChosenBySide(U, {Body->Returns[0]->getRetValue(), Body})
               ? unlessReplacedOnGpu(
                     ofValue(Body->Returns[0]->getRetValue(), Scope), *C.Callee)
               : Space::Unknown;
  }

  Spelling ofAlias(const NamedDecl &Alias, QualType Aliased, QualType Owner,
                   SpellingScope Scope) {
    const NameFacts &Facts = U.Name.of(&Alias);
    if (Facts.NamesSpace != Space::None)
      return Facts.NamesSpace;
    if (!Owner.isNull()) {
      // A view's layout is no more on the host than on the device.
      if (Facts.Library && !Aliased->isDependentType() && !hidesASpace(Aliased))
        return {};
      // The members of a standard trait say nothing of the trait's arguments.
      if (Facts.Library)
        return Alias.getDeclContext()
                       ->getEnclosingNamespaceContext()
                       ->isStdNamespace()
                   ? Space::Unknown
                   : ofType(Owner, Scope);
      Scope.Object = Owner;
    }
    const Spelling Found = ofType(Aliased, Scope);
    if (Facts.Library)
      return Found;
    if (Scope.DistrustAliases && Found.Agreed == Space::Host &&
        Alias.getDeclContext()->isFileContext())
      return Space::Unknown;
    return unlessReplacedOnGpu(Found, Alias);
  }

  Spelling ofDependentName(const DependentNameType &Name,
                           const SpellingScope &Scope) {
    const NameFacts &Facts =
        U.Name.ofMemberType(Name.getIdentifier()->getName());
    if (Facts.NamesSpace != Space::None)
      return Facts.NamesSpace;
    const QualType Owner = typeIn(Name.getQualifier());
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

  Spelling ofSpecialization(const TemplateSpecializationType &Written,
                            const SpellingScope &Scope) {
    const TemplateDecl *Template =
        Written.getTemplateName().getAsTemplateDecl();
    // What a template template parameter was spelled as is lost.
    if (!Template || Written.getTemplateName().getAsSubstTemplateTemplateParm())
      return Space::Unknown;
    if (Written.isTypeAlias()) {
      const AliasUse Use{Written, OpenAlias};
      const llvm::SaveAndRestore Inside(OpenAlias, &Use);
      return ofAlias(*Template, Written.getAliasedType(), {}, Scope);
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
         Arguments.drop_front(View && !Arguments.empty()))
      Found = strongest(Found, ofArgument(Argument, Scope));
    return Found.empty() && View ? View->Default : Found;
  }

  /// LLVM 19 substitutes an alias template's arguments without their spelling.
  Spelling ofAliasArgument(const SubstTemplateTypeParmType &Substituted,
                           const SpellingScope &Scope) {
    const QualType Replacement = Substituted.getReplacementType();
    const AliasUse *Use = OpenAlias;
    while (Use && Use->Written.getTemplateName().getAsTemplateDecl() !=
                      Substituted.getAssociatedDecl())
      Use = Use->Outer;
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

  Spelling ofBases(const CXXRecordDecl *Record, const SpellingScope &Scope) {
    Spelling Found;
    if (Record && Record->hasDefinition() && !Record->isLambda())
      for (const CXXBaseSpecifier &Base : Record->bases())
        if (U.Name.ofType(Base.getType()).Library)
          Found = strongest(Found, ofType(Base.getType(), Scope));
    return Found;
  }

  Spelling ofClass(const Type &T, const SpellingScope &Scope) {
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

  bool hidesASpace(QualType Type) {
    return U.Name.ofType(Type).AsHandle ||
           anyTypeWithin(Type, [&](QualType Each) {
             return U.Name.ofType(Each).NamesSpace != Space::None;
           });
  }

  static const TemplateDecl *
  templateDeclaring(const TemplateTypeParmType &Parameter,
                    const SpellingScope &Scope) {
    const TemplateTypeParmDecl *Declared = Parameter.getDecl();
    const DeclContext *Owner = Declared ? Declared->getDeclContext() : nullptr;
    if (Owner && Owner->isFunctionOrMethod() && Scope.In)
      Owner =
          Scope.In->outermost().Function == cast<Decl>(Owner) ? Owner : nullptr;
    return primaryTemplateOf(cast_or_null<Decl>(Owner));
  }

  /// Goes back to what the template's users wrote.
  Spelling ofParameter(const TemplateDecl *Template, unsigned Index,
                       SpellingScope Scope) {
    if (!Template)
      return Space::Unknown;
    if (const auto *Written = specializationOf(*Template, Scope.Object)) {
      Scope.Object = {};
      return ofWrittenArgument(*Template, Written->template_arguments(), Index,
                               Scope);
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
    Spelling All = Callers.empty() ? Space::Unknown : Space::None;
    for (const Call *C : Callers) {
      SpellingScope AtCall{C->In, Further, {}, Scope.DistrustAliases};
      if (++Steps > MaxSteps)
        return Space::Unknown;
      if (IsOfFunction) {
        const Spelling One = ofFunctionArgument(*Template, *C, Index, AtCall);
        if (Callers.size() == 1)
          return One;
        addAlternative(All, One);
        continue;
      }
      AtCall.Object = isa<CXXConstructExpr>(C->Node)
                          ? C->Node->getType()
                          : objectType(C->Object, C->IsArrow);
      const bool IsOwnObject =
          !isa<CXXConstructExpr>(C->Node) && C->In->Class &&
          (!C->Object || isa<CXXThisExpr>(bare(C->Object)));
      if (!IsOwnObject && !specializationOf(*Template, AtCall.Object))
        return Space::Unknown;
      const Spelling One = ofParameter(Template, Index, AtCall);
      if (Callers.size() == 1)
        return One;
      addAlternative(All, One);
    }
    return All;
  }

  /// How \p Object, or the base list of one of its classes, spells \p Template.
  static const TemplateSpecializationType *
  specializationOf(const TemplateDecl &Template, QualType Object) {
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

  Spelling ofWrittenArgument(const TemplateDecl &Template,
                             ArrayRef<TemplateArgument> Written, unsigned Index,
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
    return Parameter && Parameter->hasDefaultArgument()
               ? ofArgument(Parameter->getDefaultArgument().getArgument(), {})
               : Space::Unknown;
  }

  Spelling ofFunctionArgument(const TemplateDecl &Template, const Call &C,
                              unsigned Index, const SpellingScope &Scope) {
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
      if (!Deduced || Deduced->empty())
        Deduced = ofValue(Argument, Scope);
    }
    return Deduced ? *Deduced
                   : ofWrittenArgument(Template, Written, Index, Scope);
  }

  Unit &U;
  unsigned Steps = 0;
  const AliasUse *OpenAlias = nullptr;
};

} // namespace

Spelling spaceOfType(Unit &U, QualType Type, const SpellingScope &Scope) {
  return Reader(U).ofType(Type, Scope);
}

Spelling spaceOfValue(Unit &U, const Expr *Value, const SpellingScope &Scope) {
  return Reader(U).ofValue(Value, Scope);
}

Spelling spaceOfResult(Unit &U, const Call &C, const SpellingScope &Scope) {
  return Reader(U).ofSpelledResult(C, Scope);
}

Spelling spaceOfCall(Unit &U, const Call &C, unsigned ArgumentCount,
                     const SpellingScope &Scope) {
  return Reader(U).ofCall(C, ArgumentCount, Scope);
}

} // namespace clang::tidy::gpu
