#include "tool/gpu-tidy/run/sharing/NameOrder.h"
#include "checks/analysis/program/Call.h"
#include "checks/analysis/program/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

namespace clang::tidy::gpu {

static bool isInNamespace(const Decl &D) {
  return D.getDeclContext()->getRedeclContext()->isFileContext() &&
         !D.isTemplateParameter() && !isa<ParmVarDecl>(D);
}

/// Members need no watching: a class is declared all in one piece.
class NameOrder::Collector : public DynamicRecursiveASTVisitor {
public:
  Collector(NameOrder &Into, bool IsEarly) : Into(Into), IsEarly(IsEarly) {}

  bool VisitNamedDecl(NamedDecl *D) override {
    // Clang itself rejects a full specialisation that comes too late.
    const bool IsWatched = !IsEarly && isInNamespace(*D) &&
                           D->getKind() != Decl::ClassTemplateSpecialization;
    const std::optional<unsigned> At =
        IsWatched ? Into.Positions.stretchAt(D->getLocation()) : std::nullopt;
    if (!At || isa<NamespaceDecl>(D) || D->getDescribedTemplate())
      return true;
    if (const auto *Directive = dyn_cast<UsingDirectiveDecl>(D))
      Into.Opened[Directive->getNominatedNamespace()->getPrimaryContext()]
          .push_back(*At);
    else if (!D->getDeclName().isEmpty())
      Into.Names[D->getDeclName()]
          .Declarations[D->getCanonicalDecl()]
          .push_back(*At);
    return true;
  }
  bool VisitCallExpr(CallExpr *E) override {
    Calls[E->getCallee()->IgnoreImplicit()] = E;
    return true;
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return use(E->getDecl(), E->getLocation(), Calls.lookup(E));
  }
  bool VisitUnresolvedLookupExpr(UnresolvedLookupExpr *E) override {
    return use(E->getName(), E->getNameLoc(), Calls.lookup(E));
  }
  bool VisitTagTypeLoc(TagTypeLoc T) override {
    return use(T.getDecl(), T.getNameLoc());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc T) override {
    return use(T.getDecl(), T.getNameLoc());
  }
  bool
  VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc T) override {
    return use(T.getTypePtr()->getTemplateName().getAsTemplateDecl(),
               T.getTemplateNameLoc());
  }

private:
  bool use(const NamedDecl *Named, SourceLocation Loc,
           const CallExpr *Call = nullptr) {
    return !Named || !isInNamespace(*Named) ||
           use(Named->getDeclName(), Loc, Call);
  }

  bool use(DeclarationName Spelled, SourceLocation Loc, const CallExpr *Call) {
    std::vector<Use> &Uses = Into.Names[Spelled].Uses;
    const std::optional<unsigned> At = IsEarly ? Into.Positions.latestStretch()
                                               : Into.Positions.stretchAt(Loc);
    if (At && (Call || Uses.empty() || Uses.back().Call ||
               Uses.back().At != *At || Uses.back().BelongsAtEnd != IsEarly))
      Uses.push_back({*At, Call, IsEarly});
    return true;
  }

  NameOrder &Into;
  bool IsEarly;
  llvm::DenseMap<const Expr *, const CallExpr *> Calls;
};

void NameOrder::add(Decl &TopLevel) {
  if (!TopLevel.getASTContext().getSourceManager().isInSystemHeader(
          TopLevel.getLocation()))
    Collector(*this, false).TraverseDecl(&TopLevel);
}

void NameOrder::addEarlyInstantiation(FunctionDecl &Made) {
  Collector(*this, true).TraverseStmt(Made.getBody());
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

static bool isOfFamily(QualType Type, const TagDecl *Family) {
  return familyOf(Type) == Family ||
         anyInHierarchy(recordOf(Type), [&](const CXXRecordDecl &Each) {
           return familyOf(&Each) == Family;
         });
}

/// Most overloads take a type of their own. A call with no such argument does
/// not want them, and a call in a template finds them later by that argument.
static bool canAffect(const Decl &Entity, const CallExpr *Call) {
  const FunctionDecl *Overload = Entity.getAsFunction();
  if (!Call || !Overload || Call->getCalleeDecl() == Overload)
    return true;
  if (Call->getNumArgs() < Overload->getMinRequiredArguments() &&
      llvm::none_of(Call->arguments(), llvm::IsaPred<PackExpansionExpr>))
    return false;
  for (const auto [Index, Argument] : llvm::enumerate(Call->arguments())) {
    const ParmVarDecl *Parameter = parameterFor(*Overload, Index);
    if (!Parameter)
      return Overload->isVariadic();
    const TagDecl *Wanted = familyOf(Parameter->getType());
    if (!Wanted)
      continue;
    const bool IsFoundByArgument = Wanted->getEnclosingNamespaceContext() ==
                                   Overload->getEnclosingNamespaceContext();
    if (Call->isTypeDependent()
            ? IsFoundByArgument
            : !isOfFamily(Argument->IgnoreUnlessSpelledInSource()->getType(),
                          Wanted) &&
                  !isOfFamily(Argument->getType(), Wanted))
      return false;
  }
  return true;
}

std::string NameOrder::firstDifference(ArrayRef<Stretch> Parsed,
                                       ArrayRef<Stretch> Own) const {
  llvm::DenseMap<Stretch, unsigned> OwnIndex;
  for (const auto [Index, Each] : llvm::enumerate(Own))
    OwnIndex.try_emplace(Each, Index);
  std::vector<unsigned> InOwn;
  for (const Stretch &Each : Parsed)
    InOwn.push_back(OwnIndex.lookup_or(Each, UINT_MAX));

  const auto SwapsWithAUse = [&](const Decl &Entity, const Places &Declared,
                                 ArrayRef<Use> Uses,
                                 bool ReachesInstantiations) {
    unsigned First = UINT_MAX;
    unsigned OwnFirst = UINT_MAX;
    for (const unsigned At : Declared) {
      First = std::min(First, At);
      OwnFirst = std::min(OwnFirst, InOwn[At]);
    }
    return llvm::any_of(Uses, [&](const Use &Each) {
      // An instantiation looks only for overloads and specialisations.
      if (Each.BelongsAtEnd && (!ReachesInstantiations ||
                                (!Entity.getAsFunction() &&
                                 !isa<ClassTemplatePartialSpecializationDecl,
                                      VarTemplateSpecializationDecl>(Entity))))
        return false;
      const bool SeesInOwn = Each.BelongsAtEnd || OwnFirst <= InOwn[Each.At];
      return (First <= Each.At) != SeesInOwn && canAffect(Entity, Each.Call);
    });
  };
  for (const auto &[Spelled, Known] : Names)
    for (const auto &[Entity, Declared] : Known.Declarations) {
      const auto Directives =
          Opened.find(Entity->getDeclContext()->getEnclosingNamespaceContext());
      if (SwapsWithAUse(*Entity, Declared, Known.Uses, true) ||
          (Known.Declarations.size() > 1 && Directives != Opened.end() &&
           SwapsWithAUse(*Entity, Directives->second, Known.Uses, false)))
        return Spelled.getAsString();
    }
  return "";
}

} // namespace clang::tidy::gpu
