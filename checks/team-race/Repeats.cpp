#include "checks/team-race/Repeats.h"
#include "checks/libraries/ShapeRole.h"

namespace clang::tidy::gpu {

/// Whether the value is made of \p Result and of what is alike in all threads,
/// with no share of it taken, as by `sum / team.team_size()`.
static bool isMultipleOf(Unit &U, const Expr *Value, const VarDecl &Result,
                         const Routine &Kernel) {
  Value = bare(Value);
  if (variableOf(Value) == &Result)
    return true;
  const auto *Product = dyn_cast<BinaryOperator>(Value);
  if (!Product || Product->getOpcode() != BO_Mul)
    return false;
  const auto IsElement = [&](const Expr *Factor) {
    const Call *C = U.Code.callAt({bare(Factor), &Kernel});
    return C && handleAccessedBy(U.Name, *C);
  };
  const auto Scales = [&](const Expr *Part, const Expr *Factor) {
    return isMultipleOf(U, Part, Result, Kernel) &&
           (IsElement(Factor) || variableOf(Factor) == &Result);
  };
  return Scales(Product->getLHS(), Product->getRHS()) ||
         Scales(Product->getRHS(), Product->getLHS());
}

/// The `total += sum` among the statements that follow the range's own, with no
/// way out and no change of the sum in between.
static const Expr *additionAfter(Unit &U, const TeamRange &Range,
                                 const VarDecl &Result) {
  const Routine &Kernel = *Range.Launcher->In;
  const auto *Body = dyn_cast<CompoundStmt>(Kernel.Roots.back());
  if (!Body || !Kernel.Returns.empty())
    return nullptr;
  bool IsAfter = false;
  for (const Stmt *Each : Body->body()) {
    const Expr *Whole = bare(dyn_cast<Expr>(Each));
    if (!std::exchange(IsAfter, IsAfter || Whole == Range.Launcher->Node))
      continue;
    const auto *Sum = dyn_cast_or_null<CompoundAssignOperator>(Whole);
    const auto *Total = dyn_cast_or_null<ParmVarDecl>(
        Sum ? variableOf(Sum->getLHS()) : nullptr);
    if (Total && Total->getType()->isLValueReferenceType() &&
        Sum->getOpcode() == BO_AddAssign &&
        isMultipleOf(U, Sum->getRHS(), Result, Kernel))
      return Sum;
    if (namesVariable(Each, Result))
      return nullptr;
  }
  return nullptr;
}

/// A count may only be tested for zero, one result may be divided by another,
/// and a kernel that asks for the team's size may make up for it.
static bool mayCancelOut(Unit &U, const Routine &Kernel,
                         const VarDecl &Result) {
  bool AsksForSize = false;
  Kernel.forEachWithin([&](const Routine &R) {
    AsksForSize |= llvm::any_of(R.Calls, [&](const Call *C) {
      return U.Name.of(C->named()).Shape == ShapeRole::BlockSize;
    });
  });
  return AsksForSize || Result.getType()->isIntegerType() ||
         Kernel.Function->getNumParams() > 2;
}

std::vector<RepeatedSum> findRepeatedSums(Analysis &A) {
  Unit &U = A.U;
  const TeamRanges Ranges(A);
  std::vector<RepeatedSum> Found;
  for (const auto &[Body, Range] : Ranges.all()) {
    const Call &Nested = *Range.Launcher;
    const Kernel *From = A.Where.deviceCode().lookup(Nested.In).From;
    const VarDecl *Result = variableOf(Nested.Arguments.back());
    if (!From || From->Body != Nested.In || !Result ||
        !Result->getType()->isArithmeticType() ||
        U.Name.of(Nested.named()).Thread != ThreadRole::Collective ||
        (Range.Over != ThreadRole::OverX &&
         Range.Over != ThreadRole::OverTeam) ||
        U.Code.isSuperseded(*Nested.In) || !Ranges.runsInTeams(*Nested.In) ||
        U.Branches.hides(Nested.In->range()))
      continue;
    const Expr *Addition = additionAfter(U, Range, *Result);
    if (Addition && Ranges.hasChosenWidth(*Nested.In) &&
        !mayCancelOut(U, *Nested.In, *Result))
      Found.push_back({Addition, Result, Range});
    else if (Addition)
      A.Asked.unjudged(Question::Threads, Nested.In->location(),
                       "each thread adds the team's sum, and the team's size "
                       "may be 1 or cancel out",
                       Addition->getExprLoc());
  }
  return Found;
}

} // namespace clang::tidy::gpu
