#include "checks/fixes/hoisting/CopiedCaptures.h"
#include "checks/analysis/kernels/Captures.h"
#include "checks/fixes/Alternatives.h"
#include "checks/fixes/CopySafety.h"
#include "checks/fixes/MacroArguments.h"
#include "checks/fixes/MarkerScope.h"
#include "checks/fixes/PlainText.h"
#include "checks/fixes/UnseenEffects.h"
#include "checks/fixes/Vocabulary.h"
#include "checks/fixes/Warnings.h"
#include "checks/fixes/hoisting/Interference.h"

namespace clang::tidy::gpu {

/// The `n` of `assert(i < n)`, if nothing that was parsed uses it.
static StringRef furtherCaptureIn(Unit &U, const Excerpt &Unseen,
                                  const Routine &Kernel) {
  const auto Seen = capturesOf(U, Kernel);
  for (const RawToken &T : Unseen.Tokens)
    if (Unseen.isPlain(T) &&
        (T.Text == "this" ||
         !lookUpMember(Kernel.Class, &U.Context.Idents.get(T.Text)).empty() ||
         llvm::any_of(vocabularyOf(U, Kernel.outermost()).Locals.lookup(T.Text),
                      [&](const auto &Local) {
                        return !Local.second->isWithin(Kernel);
                      })) &&
        llvm::none_of(Seen, [&](const Capture &Each) {
          return Each.Variable->getName() == T.Text;
        }))
      return T.Text;
  return {};
}

static std::optional<Refusal> objectionToCaptureList(Unit &U,
                                                     const HoistPlan &Plan) {
  const Routine &Kernel = Plan.kernel();
  const SourceLocation Loc = Kernel.location();
  const Span Whole = Span::of(U, Kernel.range());
  const Span List = Span::of(U, Kernel.Lambda->getIntroducerRange());
  if (!isWrittenInFile(U, Loc))
    return Refusal{Loc, "the capture list is in the body of a macro"};
  if (!endImpliesStart(U, Whole) || !skippedBranches(U, List).empty() ||
      usesMacro(U, List))
    return Refusal{Loc, "another build has another capture list"};
  if (!isOnlyEvaluated(U, List, Span::covering(U, Kernel.outermost().range())))
    return Refusal{Loc, "a macro quotes or pastes the capture list"};
  const bool HasDefault = Kernel.Lambda->getCaptureDefault() == LCD_ByRef;
  for (const LambdaCapture &Each : Kernel.Lambda->explicit_captures())
    if ((Kernel.Lambda->isInitCapture(&Each) &&
         (HasDefault || Each.getCaptureKind() == LCK_ByRef)) ||
        Each.isPackExpansion() || !isWrittenInFile(U, Each.getLocation()) ||
        (HasDefault && Each.getCaptureKind() == LCK_StarThis))
      return Refusal{Each.getLocation(),
                     "this capture is more than a variable's name"};
  for (const LambdaCapture &Each : Kernel.Lambda->explicit_captures())
    if (Each.getCaptureKind() == LCK_ByRef &&
        !copiesQuietly(U,
                       Each.getCapturedVar()->getType().getNonReferenceType()))
      return Refusal{Each.getLocation(),
                     "'" + shortName(*Each.getCapturedVar()) +
                         "' cannot be copied without effects"};
  if (HasDefault && Plan.KeepsThis && !thisUsesOf(U, Kernel).empty())
    return Refusal{Loc, "the kernel would still capture 'this'"};
  for (const Excerpt &Unseen : unseenText(U, Whole)) {
    if (!isPlainlyHarmless(U, Unseen))
      return Refusal{Unseen.Loc, "another build may write to a capture here"};
    if (const StringRef Name = furtherCaptureIn(U, Unseen, Kernel);
        !Name.empty())
      return Refusal{Unseen.Loc,
                     "another build also captures '" + Name.str() + "'"};
  }
  if (spellsIfConstexpr(Whole.tokens(U)))
    return Refusal{Loc, "nvcc rejects a first capture under 'if constexpr'"};
  const auto TakesType = [](const Excerpt &Text) {
    return llvm::any_of(Text.Tokens,
                        [](const RawToken &T) { return takesType(T.Text); });
  };
  if (TakesType({Whole.File, Whole.tokens(U)}) ||
      llvm::any_of(macrosReachedFrom(U, Whole), TakesType))
    return Refusal{Loc,
                   "the kernel takes a declared type, which a copy may change"};
  return std::nullopt;
}

/// `template <class T> Quantity(T &&)` takes a local that is not const.
static bool hasGreedyConstructor(Unit &U, QualType Type) {
  const CXXRecordDecl *Class = recordOf(Type);
  return Class && Class->hasDefinition() && !U.Name.of(Class).Library &&
         llvm::any_of(Class->decls(), [](const Decl *Member) {
           const auto *Made =
               dyn_cast_or_null<CXXConstructorDecl>(Member->getAsFunction());
           return Made && isa<FunctionTemplateDecl>(Member) &&
                  !Made->param_empty() &&
                  Made->getMinRequiredArguments() <= 1 &&
                  Made->getParamDecl(0)
                      ->getType()
                      .getNonPackExpansionType()
                      .getNonReferenceType()
                      ->isTemplateTypeParmType();
         });
}

static std::optional<Refusal> addCapturedUse(Analysis &A, const Routine &Kernel,
                                             Site At, EarlyCopies &Copies) {
  Unit &U = A.U;
  const auto &Name = *cast<DeclRefExpr>(At.Node);
  const SourceLocation Loc = Name.getLocation();
  const std::string Quoted = "'" + shortName(*Name.getDecl()) + "'";
  const auto *Variable = dyn_cast<VarDecl>(Name.getDecl());
  if (!Variable)
    return Span::of(U, Kernel.range())
                   .contains(U, Name.getDecl()->getLocation())
               ? std::nullopt
               : std::optional(
                     Refusal{Loc, "nvcc cannot capture the binding " + Quoted});
  const Routine *Declarer = U.Code.declarerOf(Variable);
  if (!Declarer || Declarer->isWithin(Kernel) || !Variable->hasLocalStorage() ||
      !capturesByReference(Kernel, *Variable))
    return std::nullopt;
  if (mayWarnOfLostConstant(U, At))
    return Refusal{
        Loc, "to GCC a copy of " + Quoted +
                 " is no constant, and the command makes warnings errors"};
  if (Name.isNonOdrUse() && !Variable->getType()->isReferenceType())
    return std::nullopt;
  if (Variable->getType()->isReferenceType() &&
      Variable->isUsableInConstantExpressions(U.Context))
    return Refusal{Loc, Quoted + " refers to a global, so it is not captured"};
  if (Variable->getType()->isReferenceType() &&
      anyNode(Variable->getInit(), [&](const Stmt &S) {
        const FunctionDecl *Accessor =
            accessorOf(U.Code.callAt({dyn_cast<Expr>(&S), Declarer}));
        return Accessor && U.Sources.isInSystemHeader(Accessor->getLocation());
      }))
    return Refusal{Loc, Quoted + " refers to a library's own state"};
  if (!isa<ParmVarDecl>(Variable) && !Variable->hasInit() &&
      Variable->getType()->isScalarType() && isUnderCondition(U, At))
    return Refusal{Loc, Quoted + " may have no value yet when it is copied"};
  const MemberCopy Copy = copyOfVariable(At);
  if (variesBetweenBuilds(U, *Variable) ||
      !hasConstantExtents(U, Variable->getTypeSourceInfo()) ||
      !alternativesOf(U, *Variable).empty())
    return Refusal{Loc, "another build may give " + Quoted +
                            " another kind of type"};
  const Span Text = Span::of(U, Name.getSourceRange());
  if (!Copy.Type->isPointerType() && !U.Name.ofType(Copy.Type).IsCapturable &&
      mayBeWritten(U, Text, Span::covering(U, Kernel.outermost().range())))
    return Refusal{Loc, "a macro of another build may write to " + Quoted};
  if (std::optional<Refusal> Refused = objectionTo(A, Copy))
    return Refused;
  if (!Copy.Type.isConstQualified() && hasGreedyConstructor(U, Copy.Type))
    return Refusal{Loc,
                   "a constructor template would make the copy of " + Quoted};
  if (hidesUnjudgedPointer(A, Copy))
    return Refusal{Loc,
                   Quoted + " holds a pointer that may lead to host memory"};
  Copies.Name =
      Copies.Name.empty() || Copies.Name == Quoted ? Quoted : "a capture";
  Copies.Reads.add(readsOf(A, Copy));
  Copies.HoldsMemory |=
      Copy.Type.isDestructedType() || Copy.Type->isDependentType();
  return std::nullopt;
}

std::optional<Refusal>
objectionToCopiedCaptures(Analysis &A, const HoistPlan &Plan,
                          ArrayRef<const Routine *> Versions) {
  Unit &U = A.U;
  std::optional<Refusal> Refused = objectionToCaptureList(U, Plan);
  for (const Routine *Version : Versions) {
    if (U.Code.isSuperseded(*Version))
      continue;
    EarlyCopies Copies;
    Version->forEachWithin([&](const Routine &In) {
      for (const Expr *E : In.Expressions)
        if (!Refused && isa<DeclRefExpr>(E) && !isHoisted(U, Plan, *E))
          Refused = addCapturedUse(A, *Version, {E, &In}, Copies);
    });
    if (!Refused)
      Refused = objectionToEarly(A, *Version, Copies);
  }
  return Refused ? Refused : objectionToWordsOf(A, Plan);
}

std::vector<FixItHint> copyCaptures(Unit &U, const HoistPlan &Plan) {
  const Routine &Kernel = Plan.kernel();
  const Span List = Span::of(U, Kernel.Lambda->getIntroducerRange());
  if (Kernel.Lambda->getCaptureDefault() == LCD_ByRef) {
    const Description *Library = Plan.Of->Launched.Library;
    const bool TakesMarker =
        Library && !Library->Markers.Lambda.empty() &&
        U.markerOf(Kernel).Runs == Space::None &&
        isDefinedInEveryBuild(U, Library->Markers.Lambda, Kernel.location());
    return {List.replaceWith(U, TakesMarker ? Library->Markers.Lambda : "[=]")};
  }
  std::vector<FixItHint> Edits;
  const bool HasDefault = Kernel.Lambda->getCaptureDefault() == LCD_ByCopy;
  for (const LambdaCapture &Each : Kernel.Lambda->explicit_captures())
    if (Each.getCaptureKind() == LCK_ByRef) {
      const Span Name = Span::of(U, Each.getLocation());
      const ArrayRef<RawToken> Before =
          U.Tokens.of(List.File).before(Name.Begin).take_back(2);
      // `[=, x]` is an error, so `, &x` goes altogether.
      Edits.push_back((HasDefault
                           ? Span{List.File, Before[0].Offset, Name.End}
                           : Span{List.File, Before[1].Offset, Name.Begin})
                          .replaceWith(U, ""));
    }
  return Edits;
}

} // namespace clang::tidy::gpu
