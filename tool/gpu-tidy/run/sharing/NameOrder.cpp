#include "tool/gpu-tidy/run/sharing/NameOrder.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

namespace clang::tidy::gpu {

static bool isInNamespace(const Decl &D) {
  return D.getDeclContext()->getRedeclContext()->isFileContext() &&
         !D.isTemplateParameter() && !isa<ParmVarDecl>(D);
}

/// Members need no watching: a class is declared all in one piece.
class NameOrder::Collector : public DynamicRecursiveASTVisitor {
public:
  explicit Collector(NameOrder &Into) : Into(Into) {}

  bool VisitNamedDecl(NamedDecl *D) override {
    if (!isInNamespace(*D) || isa<NamespaceDecl>(D) ||
        D->getDescribedTemplate())
      return true;
    if (const auto *Directive = dyn_cast<UsingDirectiveDecl>(D))
      note(Into.Opened[Directive->getNominatedNamespace()->getPrimaryContext()],
           D->getLocation());
    else if (!D->getDeclName().isEmpty())
      note(Into.Names[D->getDeclName()].Declarations[D->getCanonicalDecl()],
           D->getLocation());
    return true;
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return use(E->getDecl(), E->getLocation());
  }
  bool VisitUnresolvedLookupExpr(UnresolvedLookupExpr *E) override {
    return note(Into.Names[E->getName()].Uses, E->getNameLoc());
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
  bool use(const NamedDecl *Named, SourceLocation Loc) {
    return !Named || !isInNamespace(*Named) ||
           note(Into.Names[Named->getDeclName()].Uses, Loc);
  }

  bool note(Places &List, SourceLocation Loc) const {
    if (const std::optional<unsigned> At = Into.Positions.stretchAt(Loc);
        At && (List.empty() || List.back() != *At))
      List.push_back(*At);
    return true;
  }

  NameOrder &Into;
};

void NameOrder::add(Decl &TopLevel) {
  if (!TopLevel.getASTContext().getSourceManager().isInSystemHeader(
          TopLevel.getLocation()))
    Collector(*this).TraverseDecl(&TopLevel);
}

std::string NameOrder::firstDifference(ArrayRef<Stretch> Parsed,
                                       ArrayRef<Stretch> Own) const {
  llvm::DenseMap<Stretch, unsigned> OwnIndex;
  for (const auto [Index, Each] : llvm::enumerate(Own))
    OwnIndex.try_emplace(Each, Index);
  std::vector<unsigned> InOwn;
  for (const Stretch &Each : Parsed)
    InOwn.push_back(OwnIndex.lookup_or(Each, UINT_MAX));

  const auto SwapsWithAUse = [&](const Places &Declared, const Places &Uses) {
    unsigned First = UINT_MAX;
    unsigned OwnFirst = UINT_MAX;
    for (const unsigned At : Declared) {
      First = std::min(First, At);
      OwnFirst = std::min(OwnFirst, InOwn[At]);
    }
    return !Declared.empty() && llvm::any_of(Uses, [&](unsigned At) {
      return (First <= At) != (OwnFirst <= InOwn[At]);
    });
  };
  for (const auto &[Spelled, Known] : Names)
    for (const auto &[Entity, Declared] : Known.Declarations) {
      const auto Directives =
          Opened.find(Entity->getDeclContext()->getEnclosingNamespaceContext());
      if (SwapsWithAUse(Declared, Known.Uses) ||
          (Known.Declarations.size() > 1 && Directives != Opened.end() &&
           SwapsWithAUse(Directives->second, Known.Uses)))
        return Spelled.getAsString();
    }
  return "";
}

} // namespace clang::tidy::gpu
