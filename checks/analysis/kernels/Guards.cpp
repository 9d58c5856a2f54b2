#include "checks/analysis/kernels/Guards.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace clang::tidy::gpu {

/// A library's own queries are data; its status codes only sound like them.
static bool soundsLikeSideFlag(Unit &U, const ValueDecl &Named) {
  if (U.Sources.isInSystemHeader(Named.getLocation()) ||
      StringRef(qualifiedName(Named)).contains_insensitive("success"))
    return false;
  static const llvm::Regex Words(
      "(^|[^g])host|dev($|_|ice)|[gc]pu|cuda|uvm|managed|unified");
  const QualType Type = isa<FunctionDecl>(Named)
                            ? cast<FunctionDecl>(Named).getReturnType()
                            : Named.getType().getNonReferenceType();
  return (Type->isBooleanType() || isa<EnumConstantDecl>(Named)) &&
         Words.match(
             llvm::convertToSnakeFromCamelCase(Named.getNameAsString()));
}

static bool asksForSide(Unit &U, const Stmt *Condition, bool FollowLocals) {
  if (!Condition)
    return false;
  const ValueDecl *Named = nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Condition))
    Named = Name->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(Condition))
    Named = Member->getMemberDecl();
  if (Named) {
    const auto *Local = dyn_cast<VarDecl>(Named);
    if (U.Name.of(Named).IsSpaceQuery || soundsLikeSideFlag(U, *Named) ||
        U.Name.of(dyn_cast<NamedDecl>(Named->getDeclContext())).IsSpaceQuery ||
        (FollowLocals && Local && Local->getType()->isBooleanType() &&
         asksForSide(U, Local->getInit(), false)))
      return true;
  }
  return llvm::any_of(Condition->children(), [&](const Stmt *Child) {
    return asksForSide(U, Child, FollowLocals);
  });
}

/// Whether a constant is made of literals and of the user's plain constants
/// alone.
static bool isSameInAllBuilds(Unit &U, const Stmt *S, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 16;
  if (!S || Depth > MaxDepth ||
      U.Branches.ofToken(S->getBeginLoc()) != LeftOut::No)
    return false;
  // Whoever instantiates the template may have computed a flag from a space.
  if (const auto *Parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(S))
    return !Parameter->getType()->isBooleanType() &&
           !Parameter->getType()->isEnumeralType();
  // Sizes and ranks count things; only truth values compare spaces.
  if (const auto *E = dyn_cast<Expr>(S); isa<CallExpr, SizeOfPackExpr>(S))
    return E->getType()->isBuiltinType() && !E->getType()->isBooleanType();
  if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    return Variable && !U.Sources.isInSystemHeader(Variable->getLocation()) &&
           !Variable->getTemplateInstantiationPattern() &&
           isSameInAllBuilds(U, Variable->getInit(), Depth + 1);
  }
  if (isa<IntegerLiteral, CXXBoolLiteralExpr>(S))
    return Depth == 0 || S->getBeginLoc().isFileID();
  return isa<BinaryOperator, UnaryOperator, ConditionalOperator, CastExpr,
             ParenExpr, FullExpr>(S) &&
         llvm::all_of(S->children(), [&](const Stmt *Child) {
           return isSameInAllBuilds(U, Child, Depth + 1);
         });
}

/// Any other constant may well differ in a GPU build.
static bool dependsOnBuild(Unit &U, const Expr *Condition) {
  return Condition &&
         !isa<CXXBoolLiteralExpr, IntegerLiteral>(bare(Condition)) &&
         (constantCondition(Condition, U.Context) ||
          (Condition->isValueDependent() && !Condition->isTypeDependent() &&
           isa<DeclRefExpr, UnaryOperator>(bare(Condition))) ||
          isa<DependentScopeDeclRefExpr, UnresolvedLookupExpr>(
              bare(Condition)));
}

/// \p Child is the part of \p S that is asked about; null for what follows an
/// early return.
static bool decidesSide(Unit &U, const Stmt &S, const Stmt *Child) {
  const Expr *Condition = nullptr;
  if (const auto *If = dyn_cast<IfStmt>(&S)) {
    if (If->isConstexpr() && If->getCond()->isValueDependent())
      return true;
    Condition = If->getCond();
    if (const std::optional<bool> Value =
            constantCondition(Condition, U.Context);
        Value && !asksForSide(U, Condition, true) &&
        isSameInAllBuilds(U, Condition))
      return Child == If->getThen() ? !*Value : *Value;
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(&S)) {
    Condition = Choice->getCond();
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(&S)) {
    Condition = Switch->getCond();
  }
  return dependsOnBuild(U, Condition) || asksForSide(U, Condition, true);
}

static bool leavesEarly(Unit &U, const Stmt &S, const Routine &In) {
  return isa<IfStmt>(S) &&
         llvm::any_of(In.Returns, [&](const ReturnStmt *Return) {
           for (const Stmt *Each = Return; Each;
                Each = U.Code.parentOf(Each, In))
             if (Each == &S)
               return true;
           return false;
         });
}

bool soundsLikeHost(StringRef Name) {
  static const llvm::Regex Words("(^|_)(host|cpu|serial|open_?mp|omp)(_|$)");
  return Words.match(llvm::convertToSnakeFromCamelCase(Name));
}

/// A caller picks such an overload to say that the data is on the host.
static bool takesHostTag(Unit &U, const FunctionDecl *Function) {
  return Function && Function->getOverloadedOperator() != OO_Call &&
         llvm::any_of(Function->parameters(), [&](const ParmVarDecl *Each) {
           const CXXRecordDecl *Tag = recordOf(Each->getType());
           return isEmptyClass(Each->getType()) &&
                  U.Name.of(Tag).NamesSpace == Space::None &&
                  soundsLikeHost(Tag->getName());
         });
}

bool isGuardedBySide(Unit &U, Site At) {
  if (takesHostTag(U, At.In->outermost().Function))
    return true;
  const Stmt *Inner = At.Node;
  for (const Routine *In = At.In; In; Inner = In->node(), In = In->Parent)
    for (const Stmt *Outer = U.Code.parentOf(Inner, *In); Outer;
         Inner = Outer, Outer = U.Code.parentOf(Outer, *In)) {
      if (decidesSide(U, *Outer, Inner))
        return true;
      if (const auto *Block = dyn_cast<CompoundStmt>(Outer))
        for (const Stmt *Earlier : Block->body()) {
          if (Earlier == Inner)
            break;
          if (leavesEarly(U, *Earlier, *In) &&
              decidesSide(U, *Earlier, nullptr))
            return true;
        }
    }
  return false;
}

bool isChosenBySide(Unit &U, Site At) {
  for (const Stmt *Inner = At.Node, *Outer = nullptr; Inner; Inner = Outer) {
    Outer = U.Code.parentOf(Inner, *At.In);
    if (const auto *If = dyn_cast_or_null<IfStmt>(Outer);
        If && If->isConstexpr() && decidesSide(U, *If, Inner))
      return true;
  }
  return false;
}

} // namespace clang::tidy::gpu
