#include "checks/analysis/kernels/Variants.h"
#include "checks/analysis/kernels/SpelledSpace.h"
#include "checks/support/LLVMVersions.h"

namespace clang::tidy::gpu {

const FunctionDecl *asWritten(const FunctionDecl *Function) {
  const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
  return Pattern ? Pattern : Function;
}

static SmallVector<const DeclContext *, 4>
scopesOfRivals(const FunctionDecl &Written) {
  const DeclContext *Own = Written.getDeclContext()->getRedeclContext();
  const auto *Class = dyn_cast<CXXRecordDecl>(Own);
  const ClassTemplateDecl *Family =
      Class ? Class->getDescribedClassTemplate() : nullptr;
  if (const auto *Special = dyn_cast<ClassTemplateSpecializationDecl>(Own))
    Family = Special->getSpecializedTemplate();
  if (!Family)
    return {Own};
  SmallVector<ClassTemplatePartialSpecializationDecl *, 4> Partial;
  Family->getPartialSpecializations(Partial);
  SmallVector<const DeclContext *, 4> Scopes(Partial.begin(), Partial.end());
  Scopes.push_back(Family->getTemplatedDecl());
  for (const ClassTemplateSpecializationDecl *Each : Family->specializations())
    if (Each->isExplicitSpecialization())
      Scopes.push_back(Each);
  return Scopes;
}

SmallVector<const FunctionDecl *, 4> rivalsOf(const FunctionDecl &Function) {
  const FunctionDecl &Written = *asWritten(&Function);
  SmallVector<const FunctionDecl *, 4> Rivals;
  for (const DeclContext *Scope : scopesOfRivals(Written))
    for (const NamedDecl *Each : Scope->lookup(Written.getDeclName()))
      if (const FunctionDecl *Rival = Each->getAsFunction();
          Rival && !declaresSameEntity(Rival, &Written))
        Rivals.push_back(Rival);
  return Rivals;
}

static bool isEnableIf(QualType Type) {
  const auto *Member =
      Type->getPointeeOrArrayElementType()->getAs<DependentNameType>();
  const CXXRecordDecl *Owner =
      Member ? recordOf(typeIn(Member->getQualifier())) : nullptr;
  return Owner && Owner->getName() == "enable_if";
}

static bool isConstraint(const NamedDecl *Parameter) {
  if (const auto *Value = dyn_cast<ValueDecl>(Parameter))
    return isEnableIf(Value->getType());
  const auto *Type = dyn_cast<TemplateTypeParmDecl>(Parameter);
  return Type && Type->hasDefaultArgument() &&
         isEnableIf(Type->getDefaultArgument().getArgument().getAsType());
}

static bool isConstrained(const FunctionDecl &Written) {
  const FunctionTemplateDecl *Template = Written.getDescribedFunctionTemplate();
  return Template &&
         (Template->hasAssociatedConstraints() ||
          isEnableIf(Written.getReturnType()) ||
          llvm::any_of(Written.parameters(), isConstraint) ||
          llvm::any_of(*Template->getTemplateParameters(), isConstraint));
}

/// A method's constraint cannot test its class's space but through a parameter
/// of its own: the space again, or a truth about it.
static bool hasArgumentAboutSpace(Unit &U, const FunctionDecl &Function) {
  const TemplateArgumentList *Own = Function.getTemplateSpecializationArgs();
  const auto IsTruth = [](const TemplateArgument &Each) {
    return Each.getKind() == TemplateArgument::Integral &&
           Each.getIntegralType()->isBooleanType();
  };
  return Own && (U.Name.includeSpace(Own->asArray()) ||
                 (U.Name.isInClassForSpace(Function) &&
                  llvm::any_of(Own->asArray(), IsTruth)));
}

bool isPickedBySpace(Unit &U, const FunctionDecl *Function) {
  if (!Function)
    return false;
  const FunctionDecl &Written = *asWritten(Function);
  // As it is written, only a specialisation has arguments.
  if (U.Name.isInClassForSpace(Written))
    return true;
  const auto IsHostSpace = [&](const ParmVarDecl *Each) {
    return U.Name.isSpace(Each->getType()) &&
           spaceOfType(U, Each->getType(), {}).Agreed == Space::Host;
  };
  const auto HasSpace = [&](const ParmVarDecl *Each) {
    return U.Name.handleOf(Each->getType()) ||
           anyTypeWithin(Each->getType(),
                         [&](QualType Part) { return U.Name.isSpace(Part); });
  };
  return (llvm::any_of(Written.parameters(), IsHostSpace) ||
          (isConstrained(Written) &&
           (llvm::any_of(Function->parameters(), HasSpace) ||
            hasArgumentAboutSpace(U, *Function)))) &&
         (!rivalsOf(Written).empty() ||
          U.Branches.fileHides(Written.getLocation(), shortName(Written)));
}

} // namespace clang::tidy::gpu
