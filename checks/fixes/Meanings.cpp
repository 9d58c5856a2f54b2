#include "checks/fixes/Meanings.h"
#include "clang/AST/RecursiveASTVisitor.h"

namespace clang::tidy::gpu {
namespace {

class MeaningFinder : public RecursiveASTVisitor<MeaningFinder> {
public:
  explicit MeaningFinder(const SourceManager &Sources) : Sources(Sources) {}

  bool VisitDeclRefExpr(DeclRefExpr *Name) {
    return note(Name->getLocation(), Name->getDecl(), {});
  }
  bool VisitMemberExpr(MemberExpr *Name) {
    return note(Name->getMemberLoc(), Name->getMemberDecl(),
                Name->isImplicitAccess() ? SourceLocation()
                                         : Name->getOperatorLoc());
  }
  bool VisitCXXDependentScopeMemberExpr(CXXDependentScopeMemberExpr *Name) {
    return note(Name->getMemberLoc(), nullptr, Name->getOperatorLoc());
  }
  bool VisitValueDecl(ValueDecl *Declared) {
    return note(Declared->getLocation(), Declared, {});
  }
  bool VisitDecltypeTypeLoc(DecltypeTypeLoc Type) {
    return note(Type.getUnderlyingExpr()->getExprLoc(), nullptr,
                Type.getBeginLoc());
  }

  llvm::DenseSet<SourceLocation> Ambiguous;

private:
  /// \p Operator is what the word is an operand of.
  bool note(SourceLocation Word, const Decl *Named, SourceLocation Operator) {
    if (!Word.isMacroID())
      return true;
    const Meaning Here{Named ? Sources.getFileLoc(Named->getLocation())
                             : SourceLocation(),
                       Sources.getSpellingLoc(Operator)};
    Word = Sources.getSpellingLoc(Word);
    if (First.try_emplace(Word, Here).first->second != Here)
      Ambiguous.insert(Word);
    return true;
  }

  using Meaning = std::pair<SourceLocation, SourceLocation>;
  const SourceManager &Sources;
  llvm::DenseMap<SourceLocation, Meaning> First;
};

} // namespace

bool hasSeveralMeanings(Unit &U, Span Text, const Routine &Function) {
  const auto [Known, IsNew] =
      U.memo<std::map<const Routine *, MeaningFinder>>().try_emplace(&Function,
                                                                     U.Sources);
  MeaningFinder &Found = Known->second;
  if (IsNew)
    for (const Stmt *Root : Function.Roots)
      Found.TraverseStmt(const_cast<Stmt *>(Root));
  return llvm::any_of(Text.tokens(U), [&](const RawToken &T) {
    return Found.Ambiguous.contains(Text.locationOf(U, T.Offset));
  });
}

} // namespace clang::tidy::gpu
