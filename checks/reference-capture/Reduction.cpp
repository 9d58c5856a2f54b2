#include "checks/reference-capture/Reduction.h"
#include "checks/analysis/kernels/Captures.h"
#include "checks/fixes/Naming.h"
#include "checks/fixes/OtherBuilds.h"
#include "checks/fixes/hoisting/CopiedCaptures.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::tidy::gpu {

/// Whether the use is a statement `sum += x;` or `++sum;`.
static bool onlyAdds(Unit &U, Site At) {
  const Stmt *Step = U.Code.parentOf(At.Node, *At.In);
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(Step);
  const auto *Unary = dyn_cast_or_null<UnaryOperator>(Step);
  const bool Adds = Binary
                        ? Binary->getLHS() == At.Node &&
                              llvm::is_contained({BO_AddAssign, BO_SubAssign},
                                                 Binary->getOpcode())
                        : Unary && Unary->isIncrementDecrementOp();
  const Stmt *Around = Adds ? U.Code.parentOf(Step, *At.In) : nullptr;
  return Around && !isa<Expr, ReturnStmt, DeclStmt>(Around);
}

/// A reduction overwrites its result, so that must still be zero.
static bool isStillZero(Unit &U, const VarDecl &Sum, const Slot &Place) {
  const auto *Block =
      dyn_cast_or_null<CompoundStmt>(U.Code.parentOf(Place.Node, *Place.In));
  bool IsNonZero = true;
  return Block && Sum.hasInit() && !Sum.getInit()->isValueDependent() &&
         Sum.getInit()->EvaluateAsBooleanCondition(IsNonZero, U.Context) &&
         !IsNonZero &&
         llvm::any_of(Block->body(),
                      [&](const Stmt *Each) {
                        const auto *Declarations = dyn_cast<DeclStmt>(Each);
                        return Declarations &&
                               llvm::is_contained(Declarations->decls(), &Sum);
                      }) &&
         plainSpellingsOf(U, Sum.getName(),
                          {Place.Statement.File,
                           Span::covering(U, Sum.getLocation()).End,
                           Place.Statement.Begin})
             .empty();
}

static std::vector<FixItHint> reductionEdits(Analysis &A, const Kernel &K,
                                             const VarDecl &Sum,
                                             StringRef Reduce,
                                             StringRef Parameter) {
  Unit &U = A.U;
  const Routine &Body = *K.Body;
  const auto *Launch = dyn_cast<CallExpr>(K.Launched.Launcher->Node);
  const OrRefusal<Slot> Found = findSlot(U, Body);
  const auto *Place = std::get_if<Slot>(&Found);
  const FunctionTypeLoc Signature = Body.Function->getFunctionTypeLoc();
  if (!Place || !Launch || !Signature ||
      bare(K.Launched.Launcher->Arguments.back()) != Body.Lambda ||
      !Launch->getBeginLoc().isFileID() || !Launch->getRParenLoc().isFileID() ||
      Body.Lambda->getCaptureDefault() != LCD_ByRef ||
      Body.outermost().IsTemplate ||
      Body.outermost().Function->isTemplateInstantiation() ||
      !isStillZero(U, Sum, *Place) ||
      !isFreshName(U, "partial", Body.outermost()) ||
      !unseenText(U, Span::of(U, Body.range())).empty())
    return {};
  HoistPlan Plan{&K, *Place};
  Hoist &Renamed = Plan.Hoists.emplace_back();
  for (const Site At : U.Code.usesOf(&Sum))
    if (At.In == &Body && At.Node->getExprLoc().isFileID())
      Renamed.Uses.push_back(Span::of(U, At.Node->getSourceRange()));
  if (objectionToCopiedCaptures(A, Plan, &Body))
    return {};
  std::vector<FixItHint> Edits = copyCaptures(U, Plan);
  for (const Span &Use : Renamed.Uses)
    Edits.push_back(Use.replaceWith(U, "partial"));
  llvm::append_values(
      Edits,
      Span::of(U, Launch->getCallee()->getSourceRange()).replaceWith(U, Reduce),
      FixItHint::CreateInsertion(Signature.getRParenLoc(),
                                 (", " + Parameter).str()),
      FixItHint::CreateInsertion(Launch->getRParenLoc(),
                                 ", " + Sum.getNameAsString()));
  return Edits;
}

std::optional<ReductionFix> makeReduction(Analysis &A, const Kernel &K) {
  Unit &U = A.U;
  const Call *Launch = K.Launched.Launcher;
  if (K.Is != Kernel::Kind::Closure || !K.Body->Lambda || !Launch ||
      !K.Launched.Callers.empty() || !K.Launched.Library ||
      K.Launched.Library->Teams.Reduce.empty() ||
      llvm::any_of(K.Body->Function->parameters(), [](const ParmVarDecl *Each) {
        return Each->getType()->isReferenceType() &&
               !Each->getType()->getPointeeType().isConstQualified();
      }))
    return std::nullopt;
  for (const Capture &Each : capturesOf(U, *K.Body)) {
    const VarDecl &Sum = *Each.Variable;
    if (!Each.ByReference || !Sum.getType()->isArithmeticType() ||
        llvm::any_of(U.Code.usesOf(&Sum), [&](Site At) {
          return At.In->isWithin(*K.Body) && !onlyAdds(U, At);
        }))
      continue;
    const std::string &Reduce = K.Launched.Library->Teams.Reduce;
    const std::string Parameter =
        Sum.getType().getAsString(U.Context.getPrintingPolicy()) + " &partial";
    return ReductionFix{
        llvm::formatv("{0}(..., {1}(..., {2}) {{ partial += ...; }, {3})",
                      Reduce, K.Launched.Library->Markers.Lambda, Parameter,
                      Sum.getName()),
        reductionEdits(A, K, Sum, Reduce, Parameter)};
  }
  return std::nullopt;
}

} // namespace clang::tidy::gpu
