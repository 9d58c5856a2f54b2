#include "checks/analysis/bugs/UnsafeCopies.h"
#include "checks/analysis/bugs/Accesses.h"
#include "checks/analysis/build/Compilers.h"
#include "checks/analysis/kernels/Captures.h"
#include "checks/support/LLVMVersions.h"
#include "llvm/ADT/SetVector.h"

namespace clang::tidy::gpu {

FieldSet fieldsTouchedFrom(Analysis &A, const Routine &Entry) {
  FieldSet Touched;
  llvm::SetVector<const Routine *> Reached;
  Reached.insert(&Entry);
  for (size_t I = 0; I < Reached.size(); ++I) {
    const Routine &R = *Reached[I];
    for (const Expr *E : R.Expressions)
      if (const auto Access = asMemberAccess(*E, R.Class);
          Access && Access->field() &&
          A.U.isCompiledFor(Space::Device, Access->NameLoc))
        Touched.insert(Access->field());
    insertAll(Reached, R.Nested);
    for (const Call *C : R.Calls)
      for (const FunctionDecl *Target : A.Where.targetsOf(*C))
        if (!A.U.Sources.isInSystemHeader(Target->getLocation()) &&
            A.U.isCompiledFor(Space::Device, C->NameLoc))
          if (const Routine *Callee = A.U.Code.routineOf(Target))
            Reached.insert(Callee);
  }
  return Touched;
}

namespace {

class CopyJudge {
public:
  CopyJudge(Analysis &A, bool Strict,
            std::optional<Flaw::Kind> Supposed = std::nullopt)
      : A(A), Strict(Strict), Flaws(A.U, Strict, Supposed) {}

  void judge(const Kernel &K) {
    if (K.Is == Kernel::Kind::Closure)
      judgeCaptures(K);
    else if (K.Is == Kernel::Kind::Function)
      judgeArguments(K);
    else if (!K.Arguments.empty())
      judgeObject(UnsafeCopy::Kind::Functor, K,
                  K.Arguments.front().Node->getExprLoc(),
                  knownTypeOf(bare(K.Arguments.front().Node)));
  }

  std::vector<UnsafeCopy> Found;

private:
  /// Under an alias, a macro or an `#if`, a GPU build may have another type.
  bool isSurelyWide(const NamedDecl *Named) {
    const auto *Declared = dyn_cast_or_null<DeclaratorDecl>(Named);
    if (!Declared)
      return false;
    const QualType Type = Declared->getType().getNonReferenceType();
    const SourceLocation Loc = Declared->getTypeSpecStartLoc();
    const auto *Variable = dyn_cast<VarDecl>(Declared);
    return isa<BuiltinType>(Type) && isNarrowedByNvcc(A.U, Type, Loc) &&
           Loc.isFileID() && A.U.Branches.byConditionals(Loc) == LeftOut::No &&
           // nvcc folds a constant.
           !(Variable && Type.isConstQualified() &&
             hasConstantValue(A.U, *Variable));
  }

  std::optional<Flaw> longDoubleRead(const Kernel &K, const NamedDecl *Named,
                                     QualType Type) {
    Flaw Made{Flaw::Kind::IsNarrowerOnDevice, A.U.Context.LongDoubleTy,
              SourceLocation(), "pass a 'double'"};
    if (isSurelyWide(Named))
      return Made;
    const CXXRecordDecl *Class = recordOf(Type);
    if (!Class || !Class->hasDefinition() || Class->isLambda())
      return std::nullopt;
    for (const FieldDecl *Field : Class->fields())
      if (isSurelyWide(Field) &&
          fieldsTouchedFrom(A, *K.Body).contains(Field)) {
        Made.Steps.push_back({Flaw::Step::Kind::Field, Field->getLocation(),
                              Type, Field->getType(), Field});
        return Made;
      }
    return std::nullopt;
  }

  void judgeWhole(UnsafeCopy::Kind Is, const Kernel &K, SourceLocation Loc,
                  const NamedDecl *Named, QualType Type,
                  const FieldSet *Touched = nullptr) {
    Type = Type.getNonReferenceType().getUnqualifiedType();
    std::optional<Flaw> Broken = Flaws.find(Type, Touched);
    if (!Broken && K.Body && !Touched)
      Broken = longDoubleRead(K, Named, Type);
    if (!Broken)
      return;
    Found.push_back({Is, &K, Loc, Named, Type, std::move(*Broken)});
    if (!Touched && !Strict && K.Body) {
      const FieldSet InKernel = fieldsTouchedFrom(A, *K.Body);
      Found.back().IsUntouched = !Flaws.find(Type, &InKernel);
    }
  }

  void judgeObject(UnsafeCopy::Kind Is, const Kernel &K, SourceLocation Loc,
                   QualType Type) {
    if (!Flaws.find(Type))
      return;
    const FieldSet Touched =
        K.Body && !Strict ? fieldsTouchedFrom(A, *K.Body) : FieldSet();
    judgeWhole(Is, K, Loc, nullptr, Type, Strict ? nullptr : &Touched);
  }

  void judgeCaptures(const Kernel &K) {
    for (const Capture &Each : capturesOf(A.U, *K.Body))
      if (!Each.ByReference)
        judgeWhole(UnsafeCopy::Kind::Capture, K,
                   Each.FirstUse.Node->getExprLoc(), Each.Variable,
                   knownTypeOf(Each.FirstUse.Node));
    if (copiesThis(*K.Body) && K.Body->Class)
      judgeObject(UnsafeCopy::Kind::This, K, K.Body->location(),
                  typeDeclaredBy(K.Body->Class));
  }

  void judgeArguments(const Kernel &K) {
    for (const auto [Index, Argument] : llvm::enumerate(K.Arguments)) {
      const ParmVarDecl *Parameter = parameterFor(*K.Entry, Index);
      if (!Parameter || Parameter->getType()->isReferenceType())
        continue;
      const QualType Declared = Parameter->getType().getNonPackExpansionType();
      const bool IsDeduced = Declared->getAs<TemplateTypeParmType>() ||
                             isa<SubstTemplateTypeParmType>(Declared);
      const QualType Given = knownTypeOf(bare(Argument.Node));
      if (!IsDeduced || !Given->isArrayType())
        judgeWhole(UnsafeCopy::Kind::Argument, K, Argument.Node->getBeginLoc(),
                   Parameter->getIdentifier() ? Parameter : nullptr,
                   Declared->getAs<TemplateTypeParmType>() ? Given : Declared);
    }
  }

  Analysis &A;
  bool Strict;
  FlawFinder Flaws;
};

} // namespace

static void addSupposed(Analysis &A, Flaw::Kind Is,
                        std::vector<UnsafeCopy> &Found) {
  CopyJudge Judge(A, false, Is);
  for (const Kernel &K : A.Where.kernels())
    Judge.judge(K);
  for (UnsafeCopy &Each : Judge.Found)
    if (const CXXMethodDecl *Unseen = Each.Broken.Unseen) {
      Each.Depends = {Proviso::Effect::Brings,
                      A.Across.inquire({Is == Flaw::Kind::FreesInDestructor
                                            ? Elsewhere::Role::Frees
                                            : Elsewhere::Role::PointsIntoItself,
                                        Unseen->getCanonicalDecl()})};
      Found.push_back(std::move(Each));
    }
}

std::vector<UnsafeCopy> findUnsafeCopies(Analysis &A, bool Strict) {
  CopyJudge Judge(A, Strict);
  for (const Kernel &K : A.Where.kernels())
    Judge.judge(K);
  if (A.Options.AcrossFiles && !Strict)
    for (const Flaw::Kind Is :
         {Flaw::Kind::FreesInDestructor, Flaw::Kind::PointsIntoItself})
      addSupposed(A, Is, Judge.Found);
  const auto PlaceOf = [&](const UnsafeCopy &Copy) {
    return A.U.Sources.getDecomposedLoc(A.U.Sources.getFileLoc(Copy.Loc));
  };
  // Where instantiations differ, the one that touches the field counts.
  std::vector<UnsafeCopy> &All = Judge.Found;
  llvm::stable_sort(All, [&](const UnsafeCopy &X, const UnsafeCopy &Y) {
    return std::tuple(PlaceOf(X), X.Depends.isOpen(), X.IsUntouched) <
           std::tuple(PlaceOf(Y), Y.Depends.isOpen(), Y.IsUntouched);
  });
  All.erase(
      llvm::unique(All, [](const UnsafeCopy &X,
                           const UnsafeCopy &Y) { return X.Loc == Y.Loc; }),
      All.end());
  return std::move(All);
}

} // namespace clang::tidy::gpu
