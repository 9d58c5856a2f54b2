#include "checks/analysis/program/Syntax.h"
#include "checks/analysis/program/Names.h"
#include "checks/support/LLVMVersions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprConcepts.h"

namespace clang::tidy::gpu {

bool isIdentityCall(const Expr &E) {
  const auto *Call = dyn_cast<CallExpr>(&E);
  if (!Call || Call->getNumArgs() != 1)
    return false;
  const NamedDecl *Callee = Call->getDirectCallee();
  if (const auto *Lookup = dyn_cast<UnresolvedLookupExpr>(Call->getCallee());
      Lookup && Lookup->getNumDecls() > 0)
    Callee = (*Lookup->decls_begin())->getUnderlyingDecl();
  return Callee && Callee->getIdentifier() && Callee->isInStdNamespace() &&
         llvm::is_contained({"move", "forward", "as_const"}, Callee->getName());
}

const Expr *bare(const Expr *E) {
  while (E) {
    const Expr *Inner = E->IgnoreImplicit()->IgnoreParens();
    const auto *Construct = dyn_cast<CXXConstructExpr>(Inner);
    const auto *List = dyn_cast<ParenListExpr>(Inner);
    if (Construct && Construct->getConstructor()->isCopyOrMoveConstructor())
      Inner = Construct->getArg(0);
    else if (List && List->getNumExprs() == 1)
      Inner = List->getExpr(0);
    else if (isIdentityCall(*Inner))
      Inner = cast<CallExpr>(Inner)->getArg(0);
    else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Inner))
      Inner = Default->getExpr();
    else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Inner))
      Inner = Default->getExpr();
    else if (const auto *Pack = dyn_cast<PackExpansionExpr>(Inner))
      Inner = Pack->getPattern();
    if (Inner == E)
      break;
    E = Inner;
  }
  return E;
}

const VarDecl *variableOf(const Expr *E) {
  const auto *Reference = dyn_cast_or_null<DeclRefExpr>(bare(E));
  return Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
}

const VarDecl *globalDecomposedFor(const Expr &E) {
  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  const auto *Part = Name ? dyn_cast<BindingDecl>(Name->getDecl()) : nullptr;
  const auto *Whole =
      dyn_cast_or_null<VarDecl>(Part ? Part->getDecomposedDecl() : nullptr);
  return Whole && Whole->hasGlobalStorage() ? Whole : nullptr;
}

const FieldDecl *fieldAliasedBy(const Expr &E) {
  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  const auto *Part = Name ? dyn_cast<BindingDecl>(Name->getDecl()) : nullptr;
  if (!Part)
    return Name ? dyn_cast<FieldDecl>(Name->getDecl()) : nullptr;
  const auto *Member = dyn_cast_or_null<MemberExpr>(Part->getBinding());
  return Member && Part->getDecomposedDecl()->getType()->isReferenceType()
             ? dyn_cast<FieldDecl>(Member->getMemberDecl())
             : nullptr;
}

static QualType knownTypeOf(const Expr *E, unsigned Budget) {
  const QualType Own = E->getType();
  if (Own.isNull() || !Own->isDependentType() || Budget == 0)
    return Own;
  E = bare(E);
  if (const VarDecl *Variable = variableOf(E);
      Variable && Variable->hasInit() &&
      Variable->getType().getNonReferenceType()->getAs<AutoType>()) {
    // A list in parentheses has no type.
    const Expr *Init = Variable->getInit();
    if (isa<ParenListExpr>(Init))
      Init = bare(Init);
    return Init->getType().isNull() ? Own : knownTypeOf(Init, Budget - 1);
  }
  if (const auto *Star = dyn_cast<UnaryOperator>(E);
      Star && Star->getOpcode() == UO_Deref) {
    const QualType Pointer = knownTypeOf(Star->getSubExpr(), Budget - 1);
    if (!Pointer.isNull() && Pointer->isPointerType())
      return Pointer->getPointeeType();
  }
  if (isa<CXXDependentScopeMemberExpr>(E))
    if (const auto Access = asMemberAccess(*E, nullptr); Access->field())
      return Access->field()->getType().getNonReferenceType();
  return E->getType();
}

QualType knownTypeOf(const Expr *E) {
  constexpr unsigned MaxAliases = 8;
  return E ? knownTypeOf(E->IgnoreParenImpCasts(), MaxAliases) : QualType();
}

std::optional<bool> constantCondition(const Expr *E,
                                      const ASTContext &Context) {
  bool Value = false;
  if (E && !E->isInstantiationDependent() &&
      E->EvaluateAsBooleanCondition(Value, Context))
    return Value;
  return std::nullopt;
}

static bool evaluatesOperands(const Stmt &S) {
  if (const auto *TypeId = dyn_cast<CXXTypeidExpr>(&S))
    return !TypeId->isValueDependent() && TypeId->isPotentiallyEvaluated();
  return !isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, RequiresExpr,
              ConstantExpr, PseudoObjectExpr>(S);
}

void forEachEvaluatedChild(const Stmt &Parent, const ASTContext &Context,
                           llvm::function_ref<void(const Stmt &)> Visit) {
  const auto VisitIfPresent = [&](const Stmt *Child) {
    if (Child)
      Visit(*Child);
  };
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&Parent)) {
    for (const LambdaCapture &Capture : Lambda->explicit_captures())
      if (Lambda->isInitCapture(&Capture))
        VisitIfPresent(cast<VarDecl>(Capture.getCapturedVar())->getInit());
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(&Parent)) {
    for (const Decl *Each : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        if (!Variable->isConstexpr() ||
            isa_and_nonnull<LambdaExpr>(bare(Variable->getInit())))
          VisitIfPresent(Variable->getInit());
  } else if (const auto *If = dyn_cast<IfStmt>(&Parent);
             If && If->isConstexpr()) {
    const std::optional<bool> Taken = constantCondition(If->getCond(), Context);
    VisitIfPresent(If->getInit());
    VisitIfPresent(Taken != false ? If->getThen() : nullptr);
    VisitIfPresent(Taken != true ? If->getElse() : nullptr);
  } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&Parent)) {
    // What a library's defaults run is not the caller's to mend.
    if (!Context.getSourceManager().isInSystemHeader(
            Default->getParam()->getLocation()) &&
        !isa<LambdaExpr>(bare(Default)))
      VisitIfPresent(Default->getExpr());
  } else if (const auto *Copy = dyn_cast<ArrayInitLoopExpr>(&Parent)) {
    // `auto [x, y] = corner;`
    VisitIfPresent(Copy->getCommonExpr()->getSourceExpr());
    VisitIfPresent(Copy->getSubExpr());
  } else if (const auto *Region = dyn_cast<CapturedStmt>(&Parent)) {
    VisitIfPresent(Region->getCapturedStmt());
  } else if (evaluatesOperands(Parent)) {
    for (const Stmt *Child : Parent.children())
      VisitIfPresent(Child);
  }
}

bool anyNode(const Stmt *S, llvm::function_ref<bool(const Stmt &)> Test) {
  return S && (Test(*S) || llvm::any_of(S->children(), [&](const Stmt *Child) {
                 return anyNode(Child, Test);
               }));
}

template <typename Node> static MemberAccess dependentAccess(const Node &E) {
  MemberAccess Access{E.isImplicitAccess() ? nullptr : E.getBase(),
                      E.isArrow(),
                      E.getMemberLoc(),
                      {},
                      bool(E.getQualifier())};
  QualType Object = Access.Base ? knownTypeOf(Access.Base) : E.getBaseType();
  if (!Object.isNull() && Access.IsArrow)
    Object = Object->getPointeeType();
  Access.Members =
      lookUpMember(Access.IsQualified ? recordOf(typeIn(E.getQualifier()))
                                      : recordOf(Object),
                   E.getMemberNameInfo().getName());
  return Access;
}

std::optional<MemberAccess> asMemberAccess(const Expr &E,
                                           const CXXRecordDecl *Enclosing) {
  if (const auto *Member = dyn_cast<MemberExpr>(&E))
    return MemberAccess{Member->getBase(),
                        Member->isArrow(),
                        Member->getMemberLoc(),
                        {Member->getMemberDecl()},
                        Member->hasQualifier()};
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&E))
    return dependentAccess(*Member);
  if (const auto *Member = dyn_cast<UnresolvedMemberExpr>(&E))
    return dependentAccess(*Member);
  if (const auto *Scoped = dyn_cast<DependentScopeDeclRefExpr>(&E)) {
    const CXXRecordDecl *Named = recordOf(typeIn(Scoped->getQualifier()));
    if (Named && anyInHierarchy(Enclosing, [&](const CXXRecordDecl &Base) {
          return &Base == Named;
        }))
      return MemberAccess{nullptr, true, Scoped->getLocation(),
                          lookUpMember(Named, Scoped->getDeclName()), true};
  }
  return std::nullopt;
}

const Expr *dereferencedPointer(const Expr &E) {
  if (const auto *Star = dyn_cast<UnaryOperator>(&E))
    return Star->getOpcode() == UO_Deref ? Star->getSubExpr() : nullptr;
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&E))
    return E.isTypeDependent() ? Subscript->getLHS() : Subscript->getBase();
  if (const auto Access = asMemberAccess(E, nullptr))
    if (Access->IsArrow && !Access->Members.empty() &&
        Access->Members[0]->isCXXInstanceMember())
      return Access->Base;
  return nullptr;
}

std::string textOf(const Expr &E, const ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.SuppressImplicitBase = true;
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  bare(&E)->printPretty(Stream, nullptr, Policy, 0, " ");
  // Clang prints the implied object of an inherited member all the same.
  return StringRef(Text).starts_with("this->") &&
                 E.getBeginLoc() == E.getEndLoc()
             ? Text.substr(std::strlen("this->"))
             : Text;
}

const Expr *placementAddressOf(const CXXNewExpr &New) {
  if (New.getNumPlacementArgs() != 1)
    return nullptr;
  const Expr *Argument = New.getPlacementArg(0);
  return Argument->getType()->isPointerType() || Argument->isTypeDependent()
             ? Argument
             : nullptr;
}

} // namespace clang::tidy::gpu
