#include "checks/analysis/across/PointerChanges.h"

namespace clang::tidy::gpu {
namespace {

/// The members that the routines so far may change.
struct ChangedMembers {
  /// By name, where they are declared. In a template, where the place is
  /// invalid, any member of that name may be meant.
  llvm::DenseSet<std::pair<const IdentifierInfo *, SourceLocation>> Members;
  size_t Routines = 0;

  bool includes(const FieldDecl &Field) const {
    return Members.contains({Field.getIdentifier(), Field.getLocation()}) ||
           Members.contains({Field.getIdentifier(), {}});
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
      add(*E, Built);
    for (const Stmt *Child : S.children())
      if (Child)
        visit(*Child, isa<ParenExpr>(S) ? Parent : &S,
              isa<LambdaExpr>(S) ? nullptr : Built);
  }

  void add(const Expr &E, const CXXRecordDecl *Built) {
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
    if (!Named)
      Members.insert({cast<CXXDependentScopeMemberExpr>(E)
                          .getMember()
                          .getAsIdentifierInfo(),
                      {}});
    else if (isa<FieldDecl>(Named))
      Members.insert({Named->getIdentifier(), Named->getLocation()});
  }
};

} // namespace

void readPointerChanges(Unit &U) {
  auto &Changed = U.memo<ChangedMembers>();
  const ArrayRef<const Routine *> All = U.Code.routines();
  for (const Routine *R :
       All.drop_front(std::exchange(Changed.Routines, All.size())))
    if (!R->Parent && !R->IsInSystemHeader)
      for (const Stmt *Root : R->Roots)
        Changed.visit(*Root, nullptr,
                      isa_and_nonnull<CXXConstructorDecl>(R->Function)
                          ? R->Class
                          : nullptr);
}

void offerPointerChanges(Analysis &A) {
  readPointerChanges(A.U);
  const auto &Changed = A.U.memo<ChangedMembers>();
  for (const FieldDecl *Field : A.U.Code.fields())
    if (Changed.includes(*Field) && !Field->isTemplated() &&
        isSmartPointer(A.U, Field->getType()))
      A.Across.give({Elsewhere::Role::Changes, Field}, maskOf(Trait::Holds), {},
                    {});
}

} // namespace clang::tidy::gpu
