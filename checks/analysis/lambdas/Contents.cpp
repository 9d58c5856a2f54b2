#include "checks/analysis/lambdas/Contents.h"
#include "checks/analysis/lambdas/Passes.h"
#include "checks/analysis/lambdas/Visibility.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::tidy::gpu {
namespace {

constexpr unsigned MaxCapturedArrayRank = 7;

class ContentJudge {
  using Rule = Restriction::Rule;

public:
  ContentJudge(Unit &U, const Routine &Closure, bool IsLaunched)
      : U(U), Closure(Closure), IsLaunched(IsLaunched) {}

  SmallVector<Restriction, 2> judge(Space Runs) {
    if (Closure.Lambda)
      judgeHead(*Closure.Lambda, Runs);
    if (Closure.Lambda && Runs == Space::Both)
      judgeHostDeviceHead(*Closure.Lambda);
    const std::vector<Mention> Mentions = mentionsIn(U, Closure);
    llvm::SmallPtrSet<const VarDecl *, 16> Seen;
    for (const Mention &Each : Mentions)
      if (Each.Variable &&
          U.Branches.ofToken(Each.Loc) != LeftOut::OfGpuBuild &&
          Seen.insert(Each.Variable).second)
        judgeCapture(Each);
    if (const auto Differs = findPassDifference(U, Closure, Mentions))
      add(*Differs);
    return std::move(Found);
  }

private:
  void add(const Restriction &New) {
    if (llvm::none_of(Found, [&](const Restriction &Known) {
          return Known.Broken == New.Broken && Known.Loc == New.Loc;
        }))
      Found.push_back(New);
  }

  /// Clang makes every lambda constexpr that can be, so only the text tells.
  bool isSpelledConstexpr(const LambdaExpr &Lambda) {
    for (const RawToken &T :
         llvm::reverse(U.Tokens.before(Closure.Roots.back()->getBeginLoc()))) {
      if (T.Text == "constexpr" || T.Text == "consteval")
        return Lambda.getCallOperator()->isConstexpr();
      if (!T.isIdentifier() && !T.is(tok::arrow) && !T.is(tok::coloncolon))
        break;
    }
    return false;
  }

  static bool isInitializerList(QualType Type) {
    const CXXRecordDecl *Class = recordOf(Type);
    return Class && Class->isInStdNamespace() &&
           Class->getName() == "initializer_list";
  }

  void judgeHead(const LambdaExpr &Lambda, Space Runs) {
    if (Lambda.getCaptureDefault() == LCD_ByRef)
      add({Rule::ReferenceCapture, Lambda.getCaptureDefaultLoc()});
    for (const LambdaCapture &Each : Lambda.explicit_captures())
      if (Each.getCaptureKind() == LCK_ByRef)
        add({Rule::ReferenceCapture, Each.getLocation()});
      else if (Lambda.isInitCapture(&Each) && Runs == Space::Device &&
               isInitializerList(Each.getCapturedVar()->getType()))
        add({Rule::InitCaptureOfList, Each.getLocation(),
             Each.getCapturedVar()});
    if (isSpelledConstexpr(Lambda))
      add({Rule::Constexpr, Closure.location()});
  }

  void judgeHostDeviceHead(const LambdaExpr &Lambda) {
    if (Lambda.isGenericLambda())
      return add({Rule::Generic, Closure.location()});
    for (const LambdaCapture &Each : Lambda.explicit_captures())
      if (Lambda.isInitCapture(&Each) && Each.getCaptureKind() != LCK_ByRef)
        add({Rule::InitCapture, Each.getLocation(), Each.getCapturedVar()});
    if (const auto Type = findUnnameable(U, Closure.Function->getType());
        Type && isEnforced(*Type))
      add({Rule::LambdaSignatureType, Closure.location(), nullptr, {}, Type});
  }

  /// An unnamed type fails only in the stub that a launch needs.
  bool isEnforced(const Unnameable &Type) const {
    return IsLaunched || Type.Why != Unnameable::Reason::Unnamed;
  }

  /// Whether the text names it earlier, perhaps in a branch or in a macro's
  /// argument that only a GPU build compiles.
  bool isSpelledEarlier(const Mention &First) {
    const unsigned Offset =
        U.Sources.getFileOffset(U.Sources.getFileLoc(First.Under->getIfLoc()));
    const ArrayRef<RawToken> Tokens =
        U.Tokens.covering(Closure.Roots.back()->getSourceRange());
    for (size_t I = 0; I < Tokens.size() && Tokens[I].Offset < Offset; ++I)
      if (Tokens[I].Text == First.Variable->getName() && isPlainName(Tokens, I))
        return true;
    return false;
  }

  void judgeCapture(const Mention &First) {
    const VarDecl &Variable = *First.Variable;
    if (Variable.isParameterPack())
      return add({Rule::CapturedPack, First.Loc, &Variable});
    if (const auto Type = findUnnameable(U, Variable.getType());
        Type && isEnforced(*Type))
      return add({Rule::CapturedType, First.Loc, &Variable, {}, Type});
    if (First.Under && !isSpelledEarlier(First))
      add({Rule::CaptureUnderIfConstexpr, First.Loc, &Variable,
           First.Under->getIfLoc()});
    if (const auto Broken = objectionToArray(U, Variable.getType()))
      add({*Broken, First.Loc, &Variable});
  }

  Unit &U;
  const Routine &Closure;
  bool IsLaunched;
  SmallVector<Restriction, 2> Found;
};

} // namespace

/// nvcc copies a captured array by constructing another and assigning to it.
std::optional<Restriction::Rule> objectionToArray(Unit &U, QualType Captured) {
  QualType Element = Captured.getNonReferenceType();
  unsigned Rank = 0;
  for (; const ArrayType *Array = U.Context.getAsArrayType(Element); ++Rank)
    Element = Array->getElementType();
  if (Rank > MaxCapturedArrayRank)
    return Restriction::Rule::CapturedArrayRank;
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  if (Rank == 0 || !Class || !Class->hasDefinition() ||
      Class->isDependentType())
    return std::nullopt;
  const auto IsBarred = [](const CXXMethodDecl *Each) {
    return Each->isDeleted() || Each->getAccess() != AS_public;
  };
  const bool IsAssignable =
      Class->hasSimpleCopyAssignment() ||
      llvm::any_of(Class->methods(), [&](const CXXMethodDecl *Each) {
        return Each->isCopyAssignmentOperator() && !Each->isImplicit() &&
               !IsBarred(Each);
      });
  const bool IsConstructible =
      (Class->hasDefaultConstructor() || Class->hasInheritedConstructor()) &&
      llvm::none_of(Class->ctors(), [&](const CXXConstructorDecl *Each) {
        return Each->isDefaultConstructor() && IsBarred(Each);
      });
  if (!IsAssignable || !IsConstructible)
    return Restriction::Rule::CapturedArrayElement;
  return std::nullopt;
}

SmallVector<Restriction, 2> objectionsToContents(Unit &U,
                                                 const Routine &Closure,
                                                 Space Runs, bool IsLaunched) {
  return ContentJudge(U, Closure, IsLaunched).judge(Runs);
}

} // namespace clang::tidy::gpu
