#include "checks/analysis/across/PointerChanges.h"
#include "llvm/ADT/StringMap.h"

namespace clang::tidy::gpu {
namespace {

class ChangeFinder {
public:
  explicit ChangeFinder(Analysis &A) : A(A), U(A.U) {}

  void offer() {
    addPointersIn(*U.Context.getTranslationUnitDecl());
    if (Pointers.empty())
      return;
    for (const Routine *R : U.Code.routines())
      if (!R->Parent && !R->IsInSystemHeader)
        for (const Stmt *Root : R->Roots)
          visit(*Root, nullptr,
                isa_and_nonnull<CXXConstructorDecl>(R->Function) ? R->Class
                                                                 : nullptr);
  }

private:
  void addPointersIn(const DeclContext &Scope) {
    for (const Decl *Each : Scope.decls()) {
      if (U.Sources.isInSystemHeader(Each->getLocation()))
        continue;
      if (const auto *Template = dyn_cast<ClassTemplateDecl>(Each))
        for (const CXXRecordDecl *Instance : Template->specializations())
          addPointersIn(*Instance);
      else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl, FunctionDecl>(
                   Each))
        addPointersIn(*cast<DeclContext>(Each));
      else if (const auto *Field = dyn_cast<FieldDecl>(Each);
               Field && isSmartPointer(U, Field->getType()))
        Pointers[Field->getName()].push_back(Field);
    }
  }

  static bool onlyReads(const Stmt *Parent) {
    if (const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(Parent))
      return Cast->getType().isConstQualified();
    if (const auto *Member =
            dyn_cast_or_null<CXXDependentScopeMemberExpr>(Parent))
      return Member->isArrow() || Member->getMember().getAsString() == "get";
    const auto *Unary = dyn_cast_or_null<UnaryOperator>(Parent);
    return Unary && Unary->getOpcode() == UO_Deref;
  }

  /// \p Built is the class whose constructor this is.
  void visit(const Stmt &S, const Stmt *Parent, const CXXRecordDecl *Built) {
    if (const auto *E = dyn_cast<Expr>(&S);
        isa_and_nonnull<MemberExpr, DeclRefExpr, CXXDependentScopeMemberExpr>(
            E) &&
        !E->getType().isConstQualified() && !onlyReads(Parent))
      offerChangeOf(*E, Built);
    for (const Stmt *Child : S.children())
      if (Child)
        visit(*Child, isa<ParenExpr>(S) ? Parent : &S,
              isa<LambdaExpr>(S) ? nullptr : Built);
  }

  void offerChangeOf(const Expr &E, const CXXRecordDecl *Built) {
    const ValueDecl *Named = nullptr;
    if (const auto *Member = dyn_cast<MemberExpr>(&E)) {
      Named = Member->getMemberDecl();
      if (Named->getDeclContext() == Built &&
          isa<CXXThisExpr>(bare(Member->getBase())))
        return;
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(&E)) {
      Named = Name->getDecl();
      if (const auto *Part = dyn_cast<BindingDecl>(Named);
          Part && isa_and_nonnull<MemberExpr>(Part->getBinding()))
        Named = cast<MemberExpr>(Part->getBinding())->getMemberDecl();
    }
    if (Named && !isa<FieldDecl>(Named))
      return;
    // In a template, any member of that name may be meant.
    const IdentifierInfo *Word = Named ? Named->getIdentifier()
                                       : cast<CXXDependentScopeMemberExpr>(E)
                                             .getMember()
                                             .getAsIdentifierInfo();
    const auto Found = Word ? Pointers.find(Word->getName()) : Pointers.end();
    if (Found != Pointers.end())
      for (const FieldDecl *Field : Found->second)
        if ((!Named || Named->getLocation() == Field->getLocation()) &&
            Offered.insert(Field).second)
          A.Across.give({Elsewhere::Role::Changes, Field}, maskOf(Trait::Holds),
                        {}, {});
  }

  Analysis &A;
  Unit &U;
  llvm::StringMap<SmallVector<const FieldDecl *, 1>> Pointers;
  llvm::DenseSet<const FieldDecl *> Offered;
};

} // namespace

void offerPointerChanges(Analysis &A) { ChangeFinder(A).offer(); }

} // namespace clang::tidy::gpu
