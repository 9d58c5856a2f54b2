#include "checks/fixes/TemplateFamily.h"
#include "llvm/ADT/SetVector.h"

namespace clang::tidy::gpu {

const FunctionDecl &primaryOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern(false);
  return *(Pattern ? Pattern : &Function)->getCanonicalDecl();
}

/// The classes that \p Scope stands for, if it is in a template.
static SmallVector<const DeclContext *> instancesOf(const DeclContext &Scope) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Scope);
  if (!Class || !Class->isDependentContext())
    return {&Scope};
  const NamedDecl *Named = Class;
  if (const auto *Partial =
          dyn_cast<ClassTemplatePartialSpecializationDecl>(Class))
    Named = Partial->getSpecializedTemplate();
  SmallVector<const DeclContext *> All;
  for (const DeclContext *Outer : instancesOf(*Named->getDeclContext()))
    for (const NamedDecl *Each :
         Outer->getRedeclContext()->lookup(Named->getDeclName()))
      if (const auto *Template = dyn_cast<ClassTemplateDecl>(Each))
        llvm::append_range(All, Template->specializations());
      else if (const auto *Nested = dyn_cast<CXXRecordDecl>(Each))
        All.push_back(Nested);
  return All;
}

SmallVector<const FunctionDecl *>
functionsMadeFrom(Unit &U, const FunctionDecl &Primary) {
  if (!Primary.isTemplated())
    return {};
  llvm::SmallSetVector<const FunctionDecl *, 4> All;
  const auto Add = [&](const FunctionDecl *Each) {
    if (Each && !Each->isTemplated() && &primaryOf(*Each) == &Primary)
      All.insert(Each->getCanonicalDecl());
  };
  for (const DeclContext *Scope : instancesOf(*Primary.getDeclContext()))
    for (const Decl *Each : Scope->decls())
      if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Each))
        llvm::for_each(Template->specializations(), Add);
      else
        Add(dyn_cast<FunctionDecl>(Each));
  // A friend is declared in its class, and belongs to the namespace.
  for (const Routine *R : U.Code.routines())
    Add(R->Function);
  return SmallVector<const FunctionDecl *>(All.getArrayRef());
}

static SourceLocation findOpenNameIn(Unit &U, const Stmt &Code) {
  if (isa<DependentScopeDeclRefExpr>(Code)) {
    const ArrayRef<RawToken> Spelled = U.Tokens.from(Code.getBeginLoc());
    if (Spelled.empty() || Spelled.front().Text != "std")
      return Code.getBeginLoc();
  }
  // nvcc only warns of a call of the host's function.
  const auto *Made = dyn_cast<CallExpr>(&Code);
  for (const Stmt *Child : Code.children())
    if (Child && !(Made && Child == Made->getCallee() &&
                   isa<DependentScopeDeclRefExpr>(Child)))
      if (const SourceLocation Found = findOpenNameIn(U, *Child);
          Found.isValid())
        return Found;
  return {};
}

SourceLocation findOpenName(Unit &U, const FunctionDecl &Primary) {
  const Stmt *Body = Primary.getBody();
  return Body && !U.Sources.isInMainFile(Body->getBeginLoc())
             ? findOpenNameIn(U, *Body)
             : SourceLocation();
}

} // namespace clang::tidy::gpu
