#include "checks/analysis/program/Call.h"
#include "checks/analysis/program/Names.h"
#include "checks/analysis/program/Syntax.h"
#include "checks/support/LLVMVersions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

namespace clang::tidy::gpu {

const ParmVarDecl *parameterFor(const FunctionDecl &Function, unsigned Index) {
  for (const auto [Position, Parameter] :
       llvm::enumerate(Function.parameters()))
    if (Position == Index || Parameter->isParameterPack())
      return Parameter;
  return nullptr;
}

template <typename Range>
static void addFunctions(SmallVectorImpl<const FunctionDecl *> &Functions,
                         const Range &Declarations) {
  for (const NamedDecl *Each : Declarations)
    if (const FunctionDecl *F = Each->getUnderlyingDecl()->getAsFunction())
      Functions.push_back(F);
}

static SmallVector<const FunctionDecl *, 1>
operatorsOf(const CXXRecordDecl *Record, OverloadedOperatorKind Kind) {
  SmallVector<const FunctionDecl *, 1> Operators;
  if (Record)
    addFunctions(
        Operators,
        lookUpMember(
            Record,
            Record->getASTContext().DeclarationNames.getCXXOperatorName(Kind)));
  return Operators;
}

SmallVector<const FunctionDecl *, 1> callOperatorsOf(const CXXRecordDecl *Of) {
  return operatorsOf(Of, OO_Call);
}

bool canBeDereferenced(const CXXRecordDecl *Class) {
  return !operatorsOf(Class, OO_Star).empty();
}

static void readCallee(Call &C, const Expr &Written,
                       const CXXRecordDecl *Enclosing) {
  const Expr *Callee = Written.IgnoreParenImpCasts();
  C.NameLoc = Callee->getExprLoc();
  if (const auto *Lookup = dyn_cast<OverloadExpr>(Callee)) {
    addFunctions(C.Candidates, Lookup->decls());
    C.TemplateArguments = Lookup->template_arguments();
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(Callee)) {
    addFunctions(C.Candidates, ArrayRef<const NamedDecl *>(Name->getDecl()));
    C.TemplateArguments = Name->template_arguments();
    C.NameLoc = Name->getLocation();
  } else if (const auto *Member = dyn_cast<MemberExpr>(Callee)) {
    C.TemplateArguments = Member->template_arguments();
  } else if (const auto *Member =
                 dyn_cast<CXXDependentScopeMemberExpr>(Callee)) {
    C.TemplateArguments = Member->template_arguments();
  }

  if (const auto Access = asMemberAccess(*Callee, Enclosing)) {
    if (C.Candidates.empty())
      addFunctions(C.Candidates, Access->Members);
    C.NameLoc = Access->NameLoc;
    C.IsQualified = Access->IsQualified;
    if (!C.Candidates.empty() || Access->Members.empty()) {
      C.Object = Access->Base;
      C.IsArrow = Access->IsArrow;
      return;
    }
  }
  if (C.Candidates.empty() && !isa<OverloadExpr>(Callee)) {
    C.Object = &Written;
    C.Candidates = callOperatorsOf(recordOf(knownTypeOf(Callee)));
  }
}

static void dropByArity(Call &C) {
  if (llvm::any_of(C.Arguments, llvm::IsaPred<PackExpansionExpr>))
    return;
  const auto Misfits = [&](const FunctionDecl *F) {
    return C.Arguments.size() < F->getMinRequiredArguments() ||
           (!C.Arguments.empty() && !F->isVariadic() &&
            !parameterFor(*F, C.Arguments.size() - 1));
  };
  if (!llvm::all_of(C.Candidates, Misfits))
    llvm::erase_if(C.Candidates, Misfits);
}

/// What `auto run = kernel<int>; run<<<1, 32>>>();` launches, if the variable
/// is only ever read.
static const FunctionDecl *kernelHeldBy(const Expr *Callee) {
  const VarDecl *Pointer = variableOf(Callee);
  const auto *Scope = dyn_cast_or_null<FunctionDecl>(
      Pointer && Pointer->isLocalVarDecl() ? Pointer->getDeclContext()
                                           : nullptr);
  if (!Scope || !Pointer->getInit())
    return nullptr;
  int Unread = 0;
  anyNode(Scope->getBody(), [&](const Stmt &S) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
      Unread += Name->getDecl() == Pointer;
    else if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&S))
      Unread -= Cast->getCastKind() == CK_LValueToRValue &&
                Cast->getSubExpr()->getReferencedDeclOfCallee() == Pointer;
    return false;
  });
  return Unread == 0 ? dyn_cast_or_null<FunctionDecl>(
                           Pointer->getInit()->getReferencedDeclOfCallee())
                     : nullptr;
}

static void readCallExpr(Call &C, const CallExpr &E,
                         const CXXRecordDecl *Enclosing) {
  C.Arguments = {E.getArgs(), E.getNumArgs()};
  readCallee(C, *E.getCallee(), Enclosing);
  C.Callee = E.getDirectCallee();
  if (!C.Callee && isa<CUDAKernelCallExpr>(E)) {
    C.Callee = kernelHeldBy(E.getCallee());
    if (C.Callee)
      C.Object = nullptr;
  }
  // A host function may have the name of the kernel that it launches.
  if (isa<CUDAKernelCallExpr>(E))
    llvm::erase_if(C.Candidates, [](const FunctionDecl *Each) {
      return !Each->hasAttr<CUDAGlobalAttr>();
    });
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&E);
  if (!Operator)
    return;
  // A postfix operator's own location is its closing bracket.
  C.NameLoc = Operator->getExprLoc();
  if (isa_and_nonnull<CXXMethodDecl>(C.Callee))
    C.Object = takeFirst(C.Arguments);
  else if (!C.Callee)
    C.Candidates.clear();
}

std::optional<Call> asCall(const Expr &E, const CXXRecordDecl *Enclosing) {
  if (!isa<CallExpr, CXXConstructExpr, RecoveryExpr, ArraySubscriptExpr>(E))
    return std::nullopt;
  Call C;
  C.Node = &E;
  if (const auto *Plain = dyn_cast<CallExpr>(&E)) {
    readCallExpr(C, *Plain, Enclosing);
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&E)) {
    C.Callee = Construct->getConstructor();
    C.Arguments = {Construct->getArgs(), Construct->getNumArgs()};
    C.NameLoc = Construct->getLocation();
  } else if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&E)) {
    if (!E.isTypeDependent())
      return std::nullopt;
    C.Object = Subscript->getLHS();
    C.Candidates = operatorsOf(recordOf(knownTypeOf(C.Object)), OO_Subscript);
    C.NameLoc = C.Object->getExprLoc();
    if (C.Candidates.empty())
      return std::nullopt;
  } else {
    const ArrayRef<const Expr *> Parts = cast<RecoveryExpr>(E).subExpressions();
    // A list in parentheses is a failed initialiser, and has no type.
    if (Parts.empty() || isa<ParenListExpr>(Parts.front()))
      return std::nullopt;
    C.Arguments = Parts.drop_front();
    readCallee(C, *Parts.front(), Enclosing);
  }
  // A conversion is called without a name.
  if (C.NameLoc.isInvalid())
    C.NameLoc = E.getBeginLoc();
  if (C.Callee)
    C.Candidates = {C.Callee};
  else
    dropByArity(C);
  C.LaunchesFunction = isa<CUDAKernelCallExpr>(E) ||
                       (C.named() && C.named()->hasAttr<CUDAGlobalAttr>());
  return C;
}

} // namespace clang::tidy::gpu
