#include "checks/analysis/program/CpuStandIns.h"
#include "checks/analysis/program/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::tidy::gpu {

void CpuStandIns::add(const NamedDecl &Alias) {
  if (Branches.byConditionals(Alias.getLocation()) != LeftOut::OfGpuBuild)
    return;
  const NamedDecl *Target = Alias.getUnderlyingDecl();
  if (const auto *Template = dyn_cast<TemplateDecl>(Target))
    Target = Template->getTemplatedDecl();
  if (const auto *Type = dyn_cast_or_null<TypedefNameDecl>(Target))
    Target = recordOf(Type->getUnderlyingType());
  if (isa<NamespaceAliasDecl>(Alias))
    NamespaceAliases.insert(Alias.getName());
  else if (Target)
    Targets.insert(Target->getCanonicalDecl());
}

void CpuStandIns::collect(const DeclContext &Scope) {
  for (const Decl *Each : Scope.decls()) {
    if (Each->getLocation().isInvalid() ||
        Context.getSourceManager().isInSystemHeader(Each->getLocation()))
      continue;
    if (const auto *Template = dyn_cast<TemplateDecl>(Each);
        Template && Template->getTemplatedDecl())
      Each = Template->getTemplatedDecl();
    if (isa<TypedefNameDecl, UsingShadowDecl, NamespaceAliasDecl>(Each))
      add(*cast<NamedDecl>(Each));
    else if (const auto *Inner = dyn_cast<DeclContext>(Each))
      collect(*Inner);
  }
}

/// Only a would-be finding asks, so most files never pay for the search.
void CpuStandIns::collectOnce() {
  if (!std::exchange(IsCollected, true))
    collect(*Context.getTranslationUnitDecl());
}

bool CpuStandIns::includes(const CXXRecordDecl *Class) {
  if (!Class)
    return false;
  collectOnce();
  const auto *Made = dyn_cast<ClassTemplateSpecializationDecl>(Class);
  return Targets.contains(Class->getCanonicalDecl()) ||
         (Made && includes(Made->getSpecializedTemplate()->getTemplatedDecl()));
}

bool CpuStandIns::chooseCallee(const Call &C) {
  collectOnce();
  const FunctionDecl *Callee = C.named();
  if (const FunctionTemplateDecl *Template = Callee->getPrimaryTemplate())
    Callee = Template->getTemplatedDecl();
  if (Targets.contains(Callee->getCanonicalDecl()) ||
      includes(dyn_cast<CXXRecordDecl>(Callee->getDeclContext())))
    return true;
  const ArrayRef<RawToken> Words = Tokens.from(C.Node->getBeginLoc());
  if (Words.size() > 1 && Words[1].is(tok::coloncolon) &&
      NamespaceAliases.contains(Words[0].Text))
    return true;
  // The user's own function takes the GPU's type too, and needs its marker.
  return Context.getSourceManager().isInSystemHeader(Callee->getLocation()) &&
         llvm::any_of(C.Arguments, [&](const Expr *Argument) {
           return includes(recordOf(Argument->getType()));
         });
}

} // namespace clang::tidy::gpu
