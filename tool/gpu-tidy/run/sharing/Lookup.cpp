#include "tool/gpu-tidy/run/sharing/Lookup.h"
#include "checks/analysis/program/Call.h"
#include "checks/analysis/program/Names.h"
#include "clang/Sema/Overload.h"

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

/// Whether a template's call finds it at instantiation, wherever it stands: it
/// takes a type of its own namespace, or is an operator that only asks for one.
static bool isFoundByArguments(const FunctionDecl &Overload) {
  const auto Parameters =
      Overload.parameters().take_front(Overload.getMinRequiredArguments());
  const FunctionTemplateDecl *Template =
      Overload.getDescribedFunctionTemplate();
  const bool IsConstrainedOperator =
      Template && Overload.isOverloadedOperator() &&
      (Template->hasAssociatedConstraints() ||
       Template->getTemplateParameters()->getMinRequiredArguments() <
           Template->getTemplateParameters()->size());
  return llvm::any_of(Parameters,
                      [&](const ParmVarDecl *Each) {
                        const TagDecl *Wanted = familyOf(Each->getType());
                        return Wanted &&
                               namespaceOf(*Wanted) == namespaceOf(Overload);
                      }) ||
         (IsConstrainedOperator &&
          llvm::none_of(Parameters, [](const ParmVarDecl *Each) {
            return familyOf(Each->getType());
          }));
}

static bool isViable(Sema &Compiler, const FunctionDecl &Overload,
                     const CallExpr &Call) {
  FunctionTemplateDecl *Template = Overload.getDescribedFunctionTemplate();
  const auto *Name = dyn_cast<DeclRefExpr>(Call.getCallee()->IgnoreImplicit());
  if (!Template || Call.isInstantiationDependent() || !Name ||
      Name->hasExplicitTemplateArgs())
    return true;
  SmallVector<Expr *, 4> Arguments;
  for (const Expr *Each : Call.arguments())
    if (!isa<CXXDefaultArgExpr>(Each))
      Arguments.push_back(
          const_cast<Expr *>(Each)->IgnoreUnlessSpelledInSource());
  OverloadCandidateSet Alone(Call.getExprLoc(),
                             OverloadCandidateSet::CSK_Normal);
  Compiler.AddTemplateOverloadCandidate(Template,
                                        DeclAccessPair::make(Template, AS_none),
                                        nullptr, Arguments, Alone);
  OverloadCandidateSet::iterator Best = nullptr;
  return Alone.BestViableFunction(Compiler, Call.getExprLoc(), Best) !=
         OR_No_Viable_Function;
}

/// Most overloads take a type of their own, and a call with no such argument
/// does not want them.
static bool canTake(const FunctionDecl &Overload, const CallExpr &Call) {
  if (Call.isTypeDependent() && isFoundByArguments(Overload))
    return false;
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
    if (Wanted && !Call.isTypeDependent() && !anyTypeOf(*Argument, IsWanted))
      return false;
  }
  return true;
}

/// A using-declaration of the type or variable that the use found without it.
static bool onlyRepeats(const Decl &Entity, const NameUse &Use) {
  const auto *Using = dyn_cast<UsingDecl>(&Entity);
  return Using && Using->shadow_size() > 0 &&
         llvm::all_of(Using->shadows(), [&](const UsingShadowDecl *Each) {
           const NamedDecl &Target = *Each->getTargetDecl();
           return !Target.getAsFunction() && namespaceOf(Target) == Use.Found;
         });
}

bool canAffect(Sema &Compiler, const Decl &Entity, bool IsOpened,
               const NameUse &Use) {
  const DeclContext *Home = namespaceOf(Entity);
  const FunctionDecl *Overload = Entity.getAsFunction();
  if (isa<ClassTemplatePartialSpecializationDecl,
          VarTemplateSpecializationDecl>(Entity))
    return Home == Use.Found;
  if (onlyRepeats(Entity, Use))
    return false;
  // An inner name hides an outer one; functions may overload by a directive.
  const bool IsHidden =
      Use.IsQualified ||
      (Use.Found && Home->Encloses(Use.Found) &&
       (!Overload || (Use.Scope && Use.Found->Encloses(Use.Scope))));
  const bool IsInScope =
      Use.Scope && (Home == Use.Found ||
                    (!IsHidden && (IsOpened || Home->Encloses(Use.Scope))));
  if (!Overload)
    return IsInScope;
  // A fold expression names an operator without a call.
  if (!Use.Call)
    return IsInScope &&
           !(Overload->isOverloadedOperator() && isFoundByArguments(*Overload));
  const FunctionDecl *Chosen = Use.Call->getDirectCallee();
  if (Chosen && Chosen->getPrimaryTemplate())
    Chosen = Chosen->getPrimaryTemplate()->getTemplatedDecl();
  return declaresSameEntity(Chosen, Overload) ||
         (canTake(*Overload, *Use.Call) &&
          (IsInScope || (!Use.Call->isTypeDependent() &&
                         argumentsLeadTo(*Use.Call, Home))) &&
          isViable(Compiler, *Overload, *Use.Call));
}

} // namespace clang::tidy::gpu
