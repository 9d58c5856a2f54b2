#include "checks/analysis/lambdas/Mentions.h"
#include "clang/AST/ExprConcepts.h"

namespace clang::tidy::gpu {
namespace {

class MentionFinder {
public:
  MentionFinder(Unit &U, const Routine &Closure) : U(U), Closure(Closure) {}

  std::vector<Mention> find() {
    if (Closure.Lambda)
      for (const LambdaCapture &Each : Closure.Lambda->explicit_captures())
        if (Each.capturesThis() || isa<VarDecl>(Each.getCapturedVar()))
          Found.push_back({Each.capturesThis()
                               ? nullptr
                               : cast<VarDecl>(Each.getCapturedVar()),
                           Each.getLocation(), true});
    visit(Closure.Roots.back(), nullptr);
    return std::move(Found);
  }

private:
  void add(const ValueDecl *Named, SourceLocation Loc, const IfStmt *Under) {
    const auto *Variable = dyn_cast<VarDecl>(Named);
    const Routine *Declarer = Variable ? U.Code.declarerOf(Variable) : nullptr;
    if (Declarer && Variable->hasLocalStorage() && !Declarer->isWithin(Closure))
      Found.push_back({Variable, Loc, false, Under});
  }

  /// A macro for 'if constexpr' may be a plain 'if' for nvcc.
  bool isSpelledConstexpr(const IfStmt &If) {
    const ArrayRef<RawToken> Tokens = U.Tokens.from(If.getIfLoc());
    return If.isConstexpr() && Tokens.size() > 1 &&
           Tokens[1].Text == "constexpr" &&
           U.Branches.ofToken(If.getIfLoc()) != LeftOut::OfGpuBuild;
  }

  void visit(const Stmt *S, const IfStmt *Under) {
    if (!S || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, RequiresExpr,
                  CXXTypeidExpr>(S))
      return;
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      return add(Name->getDecl(), Name->getLocation(), Under);
    if (const auto *This = dyn_cast<CXXThisExpr>(S))
      return Found.push_back({nullptr, This->getLocation(), false, Under});
    if (const auto *Case = dyn_cast<CaseStmt>(S))
      return visit(Case->getSubStmt(), Under);
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      return visitDeclarations(*Declarations, Under);
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
      return visitLambda(*Lambda, Under);
    if (const auto *If = dyn_cast<IfStmt>(S);
        If && !Under && isSpelledConstexpr(*If))
      Under = If;
    for (const Stmt *Child : S->children())
      visit(Child, Under);
  }

  void visitDeclarations(const DeclStmt &Declarations, const IfStmt *Under) {
    for (const Decl *Each : Declarations.decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each);
          Variable && !Variable->isConstexpr())
        visit(Variable->getInit(), Under);
  }

  void visitLambda(const LambdaExpr &Lambda, const IfStmt *Under) {
    for (const LambdaCapture &Each : Lambda.explicit_captures())
      if (Lambda.isInitCapture(&Each))
        visit(cast<VarDecl>(Each.getCapturedVar())->getInit(), Under);
      else if (Each.capturesVariable())
        add(Each.getCapturedVar(), Each.getLocation(), Under);
    visit(Lambda.getBody(), Under);
  }

  Unit &U;
  const Routine &Closure;
  std::vector<Mention> Found;
};

} // namespace

std::vector<Mention> mentionsIn(Unit &U, const Routine &Closure) {
  return MentionFinder(U, Closure).find();
}

} // namespace clang::tidy::gpu
