#include "tool/gpu-tidy/run/sharing/Lookup.h"
#include "checks/analysis/program/Call.h"
#include "checks/analysis/program/Names.h"

namespace clang::tidy::gpu {

const DeclContext *namespaceOf(const Decl &D) {
  const DeclContext *Scope = D.getDeclContext()->getEnclosingNamespaceContext();
  const auto *Named = dyn_cast<NamespaceDecl>(Scope);
  return Named && (Named->isInline() || Named->isAnonymousNamespace())
             ? namespaceOf(*Named)
             : Scope;
}

/// The enumeration or class; for a specialisation, that of its template.
static const TagDecl *familyOf(const TagDecl *Tag) {
  if (const auto *Instance =
          dyn_cast_or_null<ClassTemplateSpecializationDecl>(Tag))
    Tag = Instance->getSpecializedTemplate()->getTemplatedDecl();
  return Tag ? Tag->getCanonicalDecl() : nullptr;
}

static const TagDecl *familyOf(QualType Type) {
  const CXXRecordDecl *Class = recordOf(Type);
  return familyOf(Class ? Class : Type.getNonReferenceType()->getAsTagDecl());
}

static bool anyFamilyOf(QualType Type,
                        llvm::function_ref<bool(const TagDecl &)> Test) {
  const TagDecl *Own = familyOf(Type);
  return Own && (Test(*Own) ||
                 anyInHierarchy(recordOf(Type), [&](const CXXRecordDecl &Each) {
                   return Test(*familyOf(&Each));
                 }));
}

/// As it was written and as it was converted.
static bool anyTypeOf(const Expr &Argument,
                      llvm::function_ref<bool(QualType)> Test) {
  return Test(Argument.IgnoreUnlessSpelledInSource()->getType()) ||
         Test(Argument.getType());
}

static bool argumentsLeadTo(const CallExpr &Call, const DeclContext *Home) {
  const auto IsFromHome = [&](QualType Type) {
    return anyFamilyOf(
        Type, [&](const TagDecl &Tag) { return namespaceOf(Tag) == Home; });
  };
  return llvm::any_of(Call.arguments(), [&](const Expr *Argument) {
    return anyTypeOf(*Argument, [&](QualType Type) {
      return anyTypeWithin(Type, IsFromHome);
    });
  });
}

/// Most overloads take a type of their own. A call with no such argument does
/// not want them, and a call in a template finds them later by that argument.
static bool canTake(const FunctionDecl &Overload, const CallExpr &Call) {
  if (llvm::any_of(Call.arguments(), llvm::IsaPred<PackExpansionExpr>))
    return true;
  if (Call.getNumArgs() < Overload.getMinRequiredArguments())
    return false;
  for (const auto [Index, Argument] : llvm::enumerate(Call.arguments())) {
    const ParmVarDecl *Parameter = parameterFor(Overload, Index);
    if (!Parameter)
      return Overload.isVariadic();
    const TagDecl *Wanted = familyOf(Parameter->getType());
    const auto IsWanted = [&](QualType Type) {
      return anyFamilyOf(
          Type, [&](const TagDecl &Given) { return &Given == Wanted; });
    };
    if (Wanted &&
        (Call.isTypeDependent() ? namespaceOf(*Wanted) == namespaceOf(Overload)
                                : !anyTypeOf(*Argument, IsWanted)))
      return false;
  }
  return true;
}

bool canAffect(const Decl &Entity, bool IsOpened, const NameUse &Use) {
  const DeclContext *Home = namespaceOf(Entity);
  const FunctionDecl *Overload = Entity.getAsFunction();
  if (isa<ClassTemplatePartialSpecializationDecl,
          VarTemplateSpecializationDecl>(Entity))
    return Home == Use.Found;
  // An inner name hides an outer one; functions may overload by a directive.
  const bool IsHidden =
      Use.IsQualified || (!Overload && Use.Found && Home->Encloses(Use.Found));
  const bool IsInScope =
      Use.Scope && (Home == Use.Found ||
                    (!IsHidden && (IsOpened || Home->Encloses(Use.Scope))));
  if (!Overload || !Use.Call)
    return IsInScope;
  return Use.Call->getCalleeDecl() == Overload ||
         (canTake(*Overload, *Use.Call) &&
          (IsInScope ||
           (!Use.Call->isTypeDependent() && argumentsLeadTo(*Use.Call, Home))));
}

} // namespace clang::tidy::gpu
