#include "checks/fixes/Computed.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/support/LLVMVersions.h"

namespace clang::tidy::gpu {

static bool hasSpecialForms(const ClassTemplateSpecializationDecl &Instance) {
  ClassTemplateDecl &Template = *Instance.getSpecializedTemplate();
  SmallVector<ClassTemplatePartialSpecializationDecl *, 2> Partial;
  Template.getPartialSpecializations(Partial);
  return !Partial.empty() ||
         llvm::any_of(Template.specializations(),
                      [](const ClassTemplateSpecializationDecl *Each) {
                        return Each->isExplicitSpecialization();
                      });
}

bool isComputedClass(Unit &U, QualType Type) {
  Type = Type.getNonReferenceType();
  while (const ArrayType *Array = U.Context.getAsArrayType(Type))
    Type = Array->getElementType();
  const CXXRecordDecl *Class = recordOf(Type);
  if (!Class || U.Name.of(Class).IsCapturable || Class->isLambda())
    return false;
  for (QualType Next; Next != Type;
       Next = std::exchange(Type, Type.getSingleStepDesugaredType(U.Context)))
    if (isa<SubstTemplateTypeParmType, DecltypeType, TypeOfExprType>(Type))
      return true;
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
  return !U.Sources.isInSystemHeader(Class->getLocation()) &&
         !U.Name.of(Class).Library &&
         (Class->getDeclContext()->isInlineNamespace() ||
          (Instance && hasSpecialForms(*Instance)));
}

const ValueDecl *firstComputed(Unit &U, const ReadSet &Reads) {
  const auto HasComputedField = [&](QualType Part) {
    const CXXRecordDecl *Class = recordOf(Part);
    return Class && Class->hasDefinition() && !U.Name.of(Class).Library &&
           llvm::any_of(Class->fields(), [&](const FieldDecl *Field) {
             return isComputedClass(U, Field->getType());
           });
  };
  for (const Path &Member : Reads.Fields)
    for (const FieldDecl *Step : Member)
      if (isComputedClass(U, Step->getType()) ||
          (Step == Member.back() &&
           anyPartOf(U, Step->getType().getNonReferenceType(),
                     HasComputedField)))
        return Step;
  const auto *Found = llvm::find_if(Reads.Variables, [&](const VarDecl *Each) {
    return isComputedClass(U, Each->getType());
  });
  return Found == Reads.Variables.end() ? nullptr : *Found;
}

static bool isHeadersTemplate(Unit &U, const Routine &Outermost) {
  return !U.Sources.isInMainFile(Outermost.location()) && Outermost.Function &&
         Outermost.Function->isTemplateInstantiation();
}

static bool isTemplateArgument(QualType Type) {
  Type = Type.getNonReferenceType();
  const ArrayType *Array = Type->getAsArrayTypeUnsafe();
  return Type->getAs<SubstTemplateTypeParmType>() ||
         (Array && isTemplateArgument(Array->getElementType()));
}

bool mayBeGivenOtherType(Unit &U, const FieldDecl &Field) {
  const RecordDecl *Class = Field.getParent();
  return isTemplateArgument(Field.getType()) && !U.Name.of(Class).Library &&
         isInSkippedText(U, shortName(*Class));
}

const ValueDecl *firstFromArgumentBase(Unit &U, const Routine &Outermost,
                                       const ReadSet &Reads) {
  if (!isHeadersTemplate(U, Outermost) || !Outermost.Class)
    return nullptr;
  for (const CXXBaseSpecifier &Base : Outermost.Class->bases())
    for (const Path &Member : Reads.Fields)
      if (isTemplateArgument(Base.getType()) && !Member.empty() &&
          anyInHierarchy(recordOf(Base.getType()),
                         [&](const CXXRecordDecl &Each) {
                           return &Each == Member.front()->getParent();
                         }))
        return Member.front();
  return nullptr;
}

const ValueDecl *firstOfArgumentType(Unit &U, const Routine &Outermost,
                                     const ReadSet &Reads) {
  if (!isHeadersTemplate(U, Outermost))
    return nullptr;
  SmallVector<const ValueDecl *> All(Reads.Variables.begin(),
                                     Reads.Variables.end());
  for (const Path &Member : Reads.Fields)
    llvm::append_range(All, Member);
  const auto *Found = llvm::find_if(All, [&](const ValueDecl *Each) {
    return isTemplateArgument(Each->getType());
  });
  return Found == All.end() ? nullptr : *Found;
}

bool isPickedByArguments(Unit &U, const Call &C) {
  if (!C.Callee || !C.Callee->getIdentifier() || C.Arguments.empty() ||
      U.Name.of(C.Callee).Library ||
      U.Sources.isInSystemHeader(C.Callee->getLocation()))
    return false;
  return llvm::count_if(
             C.Callee->getDeclContext()->getRedeclContext()->lookup(
                 C.Callee->getDeclName()),
             [&](const NamedDecl *Each) {
               const FunctionDecl *Other = Each->getAsFunction();
               const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Other);
               const auto *Own = dyn_cast<CXXMethodDecl>(C.Callee);
               return Other && Other->getNumParams() >= C.Arguments.size() &&
                      (!Method || !Own || Method->isConst() == Own->isConst());
             }) > 1;
}

SourceLocation findPolicyCall(Unit &U, const Routine &Template, Span Text) {
  const auto IsParameter = [](QualType Type) {
    return !Type.isNull() &&
           Type->getPointeeOrArrayElementType()->getAs<TemplateTypeParmType>();
  };
  SourceLocation Found;
  anyNode(Template.Roots.back(), [&](const Stmt &S) {
    const auto *Made = dyn_cast<CallExpr>(&S);
    const Expr *Callee = Made ? Made->getCallee()->IgnoreParens() : nullptr;
    const auto *Member = dyn_cast_or_null<CXXDependentScopeMemberExpr>(Callee);
    if (Callee &&
        (isa<DependentScopeDeclRefExpr>(Callee) ||
         IsParameter(Member ? Member->getBaseType() : Callee->getType())) &&
        Text.contains(U, Callee->getBeginLoc()))
      Found = Callee->getBeginLoc();
    return Found.isValid();
  });
  return Found;
}

/// Another file may instantiate a header's `Hydro<Space, Eos>` for the host.
/// That code is right as it stands, so no finding there objects to the fix.
static bool mayBeHostCodeElsewhere(Unit &U, const Routine &Outermost) {
  const auto IsSpace = [&](QualType Each) { return U.Name.isSpace(Each); };
  const auto GivesSpace = [&](const TemplateArgument &Each) {
    return Each.getKind() == TemplateArgument::Type &&
           anyTypeWithin(Each.getAsType(), IsSpace);
  };
  const TemplateArgumentList *Own =
      Outermost.Function ? Outermost.Function->getTemplateSpecializationArgs()
                         : nullptr;
  return !U.Sources.isInMainFile(Outermost.location()) &&
         ((Own && llvm::any_of(Own->asArray(), GivesSpace)) ||
          (Outermost.Class &&
           anyTypeWithin(typeDeclaredBy(Outermost.Class), IsSpace)));
}

bool mayHaveOtherArguments(Unit &U, const Routine &Outermost,
                           bool OthersAreJudged) {
  return hasSwitches(U) ||
         (!OthersAreJudged && isHeadersTemplate(U, Outermost)) ||
         mayBeHostCodeElsewhere(U, Outermost);
}

} // namespace clang::tidy::gpu
