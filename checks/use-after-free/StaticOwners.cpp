#include "checks/use-after-free/StaticOwners.h"
#include "checks/analysis/build/Reach.h"
#include "checks/analysis/calls/Summary.h"
#include "checks/analysis/flow/Objects.h"
#include "llvm/ADT/SetVector.h"

namespace clang::tidy::gpu {

static bool allocatesByName(Unit &U, const CXXConstructExpr &Made) {
  const FlowRule *Class = flow::flowRuleOf(U, Made.getType());
  return Class && !Class->Remedy.empty() && Made.getNumArgs() > 0 &&
         !flow::isException(U, Made.getType(), *Class) &&
         anyNode(Made.getArg(0), llvm::IsaPred<StringLiteral>);
}

static const FlowRule *allocationIn(Unit &U, const Expr *Value, unsigned Depth);

/// By its members' initialisers, if all its constructors agree.
static const FlowRule *allocationOfClass(Unit &U, const CXXRecordDecl *Class,
                                         unsigned Depth) {
  if (!Class || !Class->hasDefinition() || U.Name.of(Class).Library)
    return nullptr;
  const FlowRule *Found = nullptr;
  if (!Class->hasUserDeclaredConstructor()) {
    for (const FieldDecl *Field : Class->fields())
      Found = Found
                  ? Found
                  : allocationIn(U, Field->getInClassInitializer(), Depth + 1);
    return Found;
  }
  for (const CXXConstructorDecl *Each : Class->ctors()) {
    const FunctionDecl *Defined = nullptr;
    if (Each->isCopyOrMoveConstructor())
      continue;
    const FlowRule *Own = nullptr;
    if (Each->hasBody(Defined))
      for (const CXXCtorInitializer *Member :
           cast<CXXConstructorDecl>(Defined)->inits())
        Own = Own ? Own : allocationIn(U, Member->getInit(), Depth + 1);
    if (!Own)
      return nullptr;
    Found = Own;
  }
  return Found;
}

/// The class of which the value holds new memory: `View("u", n)`, an object
/// with such a member, or a smart pointer to one.
static const FlowRule *allocationIn(Unit &U, const Expr *Value,
                                    unsigned Depth) {
  constexpr unsigned MaxHolders = 4;
  Value = bare(Value);
  if (const auto *Cast = dyn_cast_or_null<CXXFunctionalCastExpr>(Value))
    return allocationIn(U, Cast->getSubExpr(), Depth);
  if (!Value || Depth > MaxHolders)
    return nullptr;
  if (const auto *Made = dyn_cast<CXXConstructExpr>(Value))
    return allocatesByName(U, *Made)
               ? flow::flowRuleOf(U, Made->getType())
               : allocationOfClass(U, recordOf(Made->getType()), Depth);
  const auto *Maker = dyn_cast<CallExpr>(Value);
  const CallRule *Rule =
      Maker ? U.Name.of(Maker->getDirectCallee()).Rule : nullptr;
  const auto *Pointer = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      recordOf(Value->getType()));
  if (!Rule || Rule->Memory != CallRule::Result::New || !Pointer ||
      Pointer->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return nullptr;
  return allocationOfClass(
      U, recordOf(Pointer->getTemplateArgs()[0].getAsType()), Depth);
}

/// Whether the use may take the memory away from the variable.
static bool mayEmpty(Unit &U, Site At) {
  const Use Used = U.useOf(At);
  if (Used.How == Use::Kind::Assigned)
    return !allocationIn(U, Used.Value, 0);
  // `pointer->view = {}`
  if (const Handle *Smart =
          Used.How == Use::Kind::Called
              ? U.Name.handleOf(knownTypeOf(Used.Callee->Object))
              : nullptr;
      Smart && Smart->Elements == Handle::Storage::Wrapped &&
      isElementAccess(*Used.Callee, *Smart))
    return mayEmpty(U, {Used.Callee->Node, At.In});
  return Used.mayWrite() && effectsOf(U, Used, *At.In).mayWrite();
}

static std::optional<StaticOwner> asStaticOwner(Analysis &A,
                                                const VarDecl &Variable) {
  Unit &U = A.U;
  StaticOwner Found{&Variable, Variable.getLocation(),
                    allocationIn(U, Variable.getInit(), 0)};
  const ArrayRef<Site> Uses = U.Code.usesOf(&Variable);
  for (const Site At : Uses)
    if (const Use Used = U.useOf(At);
        !Found.Class && Used.How == Use::Kind::Assigned &&
        whetherItRuns(U, At, Space::Host).isSure()) {
      Found.Class = allocationIn(U, Used.Value, 0);
      Found.Filled = At.Node->getBeginLoc();
    }
  if (!Found.Class ||
      llvm::any_of(Uses, [&](Site At) { return mayEmpty(U, At); }))
    return std::nullopt;
  if ((Variable.isExternallyVisible() && !Variable.isStaticLocal()) ||
      U.Branches.fileHides(Variable.getLocation(), Variable.getName())) {
    A.Asked.unjudged(Question::Order, Variable.getLocation(),
                     "code that is not seen may release it in time");
    return std::nullopt;
  }
  return Found;
}

std::vector<StaticOwner> findStaticOwners(Analysis &A) {
  llvm::SetVector<const VarDecl *> Statics;
  for (const Routine *R : A.U.Code.routines())
    if (!R->IsTemplate)
      for (const Expr *E : R->Expressions)
        if (const auto *Name = dyn_cast<DeclRefExpr>(E))
          if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
              Variable && Variable->hasGlobalStorage() &&
              Variable->getType()->isRecordType() &&
              !A.U.Sources.isInSystemHeader(Variable->getLocation()))
            Statics.insert(Variable->getCanonicalDecl());
  std::vector<StaticOwner> Found;
  for (const VarDecl *Each : Statics)
    if (const std::optional<StaticOwner> Owner = asStaticOwner(A, *Each))
      Found.push_back(*Owner);
  return Found;
}

} // namespace clang::tidy::gpu
