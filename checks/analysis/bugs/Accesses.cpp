#include "checks/analysis/bugs/Accesses.h"
#include "checks/analysis/build/Compilers.h"
#include "checks/analysis/calls/Summary.h"
#include "checks/analysis/program/Parts.h"
#include "checks/support/LLVMVersions.h"

namespace clang::tidy::gpu {

bool isAccessed(Unit &U, Site Lvalue) {
  return effectsOf(U, U.useOf(Lvalue), *Lvalue.In).IsAccessedOnDevice;
}

bool isAccessedThrough(Unit &U, Site Pointer) {
  const Stmt *Member = U.Code.parentOf(Pointer.Node, *Pointer.In);
  Use Found;
  Found.How = Use::Kind::Called;
  Found.Callee = U.Code.callAt(
      {dyn_cast_or_null<Expr>(U.Code.parentOf(Member, *Pointer.In)),
       Pointer.In});
  return Found.Callee && effectsOf(U, Found, *Pointer.In).IsAccessedOnDevice;
}

bool dereferencesArgument(Unit &U, const Call &C, unsigned Index) {
  const Routine *Body = resolve(U, C).Body;
  return Body &&
         summaryOf(U, *Body, Index, Follow::Pointers).IsAccessedOnDevice;
}

const CXXRecordDecl *classWhosePointersGoTo(Unit &U, const Call &C,
                                            const Expr *Given, bool IsArrow) {
  const QualType Type =
      IsArrow ? knownTypeOf(Given)->getPointeeType() : knownTypeOf(Given);
  const CXXRecordDecl *Class = recordOf(Type);
  if (!Class || Class->isLambda() || U.Name.handleOf(Type))
    return nullptr;
  // A library's method knows only the part that is of its own class.
  const auto *Method = dyn_cast<CXXMethodDecl>(C.Callee);
  const CXXRecordDecl *Known =
      Given == C.Object && Method ? Method->getParent() : Class;
  const QualType Seen = typeDeclaredBy(Known);
  const bool Follows =
      U.Name.handleOf(Seen)
          ? isViewOfMemory(U, Seen) &&
                isElementAccess(C, *U.Name.handleOf(Seen))
          : U.Sources.isInSystemHeader(Known->getLocation()) &&
                anyPartOf(U, Seen, [&](QualType Part) {
                  return isPointerOrReference(Part) || isViewOfMemory(U, Part);
                });
  return Follows ? Class : nullptr;
}

/// nvcc folds `double w = weights[1];`, but not `x[i] = weights[1];`.
static bool isFoldedElement(Unit &U, const VarDecl &Table, Site Element) {
  if ((Table.isStaticDataMember() &&
       !Element.Node->getType()->isFloatingType()) ||
      (Element.In->Function && Element.In->Function->isConstexpr() &&
       !Element.In->Lambda))
    return true;
  const Stmt *Outer = U.Code.parentOf(Element.Node, *Element.In);
  for (; isa_and_nonnull<Expr>(Outer);
       Outer = U.Code.parentOf(Outer, *Element.In)) {
    const auto *Use = cast<Expr>(Outer);
    if (Use->isValueDependent())
      return true;
    if (!Use->isEvaluatable(U.Context))
      return false;
    if (isa<ConstantExpr, CallExpr, CXXConstructExpr>(Outer))
      return true;
  }
  const auto *If = dyn_cast_or_null<IfStmt>(Outer);
  return !If || If->isConstexpr();
}

/// `local = steel` copies the value, though the operator takes a reference.
static bool isTriviallyAssigned(const Use &Found) {
  const auto *Operator = dyn_cast_or_null<CXXMethodDecl>(
      Found.How == Use::Kind::Passed ? Found.Callee->Callee : nullptr);
  return Operator && Operator->isCopyAssignmentOperator() &&
         Operator->isTrivial();
}

/// For `limiter(a, b)` and `apply(const Limiter &)`, nvcc takes the address
/// even of an empty object.
static bool isUsedByAddress(Unit &U, const VarDecl &Global, Site Name) {
  if (Name.In->IsTemplate || U.Name.of(&Global).Library ||
      U.Sources.isInSystemHeader(Global.getLocation()))
    return false;
  const Use Found = U.useOf(Name);
  if (!mayBeBuiltByNvcc(U, Name.Node->getExprLoc()) ||
      isTriviallyAssigned(Found))
    return false;
  if (Found.How == Use::Kind::Aliased)
    return Found.ByAddress ||
           isa_and_nonnull<DeclStmt>(U.Code.consumerOf(Found.Top, *Name.In));
  const FunctionDecl *Callee = Found.Callee ? Found.Callee->Callee : nullptr;
  return Callee && !isa<CXXConversionDecl>(Callee) &&
         (Found.How == Use::Kind::Passed ||
          (Found.How == Use::Kind::Called && Callee->isCXXInstanceMember())) &&
         !Found.Callee->Node->isValueDependent() &&
         !Found.Callee->Node->isEvaluatable(U.Context);
}

const ConditionalOperator *choiceOfObjectAround(Unit &U, Site Name) {
  const Stmt *Outer = U.Code.parentOf(Name.Node, *Name.In);
  while (isa_and_nonnull<ParenExpr, MemberExpr>(Outer))
    Outer = U.Code.parentOf(Outer, *Name.In);
  const auto *Choice = dyn_cast_or_null<ConditionalOperator>(Outer);
  return Choice && Choice->isLValue() && recordOf(Choice->getType()) ? Choice
                                                                     : nullptr;
}

/// In `Material m = hot ? steel : water;` nvcc picks an address and copies from
/// that. It picks a value only for a `const` variable.
static bool isChosenByAddress(Unit &U, const VarDecl &Global, Site Name) {
  const ConditionalOperator *Choice = choiceOfObjectAround(U, Name);
  if (!Choice || Choice->getCond()->isEvaluatable(U.Context))
    return false;
  const auto *Copy = dyn_cast_or_null<CXXConstructExpr>(
      U.Code.consumerOf(U.useOf(Name).Top, *Name.In));
  return !Global.isConstexpr() || !Copy || !Copy->getType().isConstQualified();
}

bool hasConstantValue(Unit &U, const VarDecl &Global) {
  const Expr *Value = Global.getAnyInitializer();
  return Global.isConstexpr() || Global.isTemplated() ||
         (Value ? Value->isValueDependent() || Value->containsErrors() ||
                      Value->isEvaluatable(U.Context)
                : Global.getTemplateInstantiationPattern() != nullptr);
}

bool isFoldedConstant(Unit &U, const VarDecl &Global, Site Name) {
  const QualType Type = Global.getType();
  if (isEmptyClass(Type))
    return !isUsedByAddress(U, Global, Name);
  if (!Type.isConstQualified())
    return false;
  if (!hasConstantValue(U, Global) || isa<DecompositionDecl>(Global))
    return false;
  // Clang, unlike nvcc, gives every constant a copy on the device.
  if (Name.In->IsTemplate || !mayBeBuiltByNvcc(U, Name.Node->getExprLoc()))
    return true;
  const Use Found = U.useOf(Name);
  if (isTriviallyAssigned(Found))
    return Global.isConstexpr() && !llvm::is_contained(Found.Steps, nullptr);
  if (Found.How == Use::Kind::Read && !llvm::is_contained(Found.Steps, nullptr))
    return !isChosenByAddress(U, Global, Name);
  const Expr *Whole = Found.Callee ? Found.Callee->Node : Found.Top;
  return Global.isConstexpr() && Whole->isEvaluatable(U.Context) &&
         (Found.Callee || (Found.How == Use::Kind::Read &&
                           isFoldedElement(U, Global, {Whole, Name.In})));
}

} // namespace clang::tidy::gpu
