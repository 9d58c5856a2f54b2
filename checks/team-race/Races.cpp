#include "checks/team-race/Races.h"
#include "checks/analysis/program/Errors.h"
#include "checks/libraries/ShapeRole.h"
#include "checks/team-race/Merging.h"
#include "checks/team-race/Touches.h"
#include "checks/team-race/ValueFlow.h"
#include "llvm/ADT/SetVector.h"

namespace clang::tidy::gpu {
namespace {

class RaceFinder {
public:
  explicit RaceFinder(Analysis &A) : A(A), U(A.U), Ranges(A) {}

  std::vector<TeamRace> find() {
    llvm::SetVector<const Routine *> Functions;
    for (const auto &[Body, Range] : Ranges.all())
      Functions.insert(&Body->outermost());
    llvm::SetVector<const VarDecl *> Locals;
    for (const Routine *Function : Functions)
      Function->forEachWithin([&](const Routine &In) {
        for (const Expr *E : In.Expressions)
          if (const VarDecl *Local = variableOf(E);
              Local && isOwnedByThread(*Local) && Ranges.sharing(*Local, In))
            Locals.insert(Local);
      });
    for (const VarDecl *Local : Locals)
      judge(*Local);
    return std::move(Found);
  }

private:
  bool isOwnedByThread(const VarDecl &Local) {
    const Routine *Declarer = U.Code.declarerOf(&Local);
    // The partial result that a range is handed is its thread's own, too.
    const bool IsPartial =
        isa<ParmVarDecl>(Local) && Ranges.all().contains(Declarer);
    return Declarer && Local.hasLocalStorage() &&
           (IsPartial || !Local.getType()->isReferenceType()) &&
           !Local.getType().isConstQualified() &&
           U.Marks.of(Local).Runs == Space::None &&
           Ranges.runsInTeams(*Declarer);
  }

  /// Whether the value changes with the index of a range that \p Local is
  /// outside of.
  bool followsIndex(const Stmt *S, const VarDecl &Local, unsigned Depth = 0) {
    constexpr unsigned MaxLocals = 4;
    const auto *E = dyn_cast_or_null<Expr>(S);
    if (!E)
      return false;
    if (const VarDecl *Part = isa<DeclRefExpr>(E) ? variableOf(E) : nullptr) {
      const Routine *Declarer = U.Code.declarerOf(Part);
      if (!Declarer || Declarer == U.Code.declarerOf(&Local))
        return false;
      return isa<ParmVarDecl>(Part) || !Part->hasInit() || Depth > MaxLocals ||
             followsIndex(Part->getInit(), Local, Depth + 1);
    }
    return llvm::any_of(E->children(), [&](const Stmt *Child) {
      return followsIndex(Child, Local, Depth);
    });
  }

  bool isElementPerIndex(const Touch &Write, const VarDecl &Local) {
    return llvm::is_contained(Write.How.Steps, nullptr) &&
           followsIndex(Write.How.Top, Local);
  }

  void judge(const VarDecl &Local) {
    const std::vector<Touch> Touches = touchesOf(U, Local);
    for (const Touch &Write : Touches) {
      const TeamRange *Range =
          Write.writes() ? Ranges.sharing(Local, *Write.At.In) : nullptr;
      if (!Range || hasErrors(U, *Write.At.In) ||
          isElementPerIndex(Write, Local) ||
          (Write.At.In == Range->Body && Ranges.isOfOneThread(*Range)))
        continue;
      if (std::optional<TeamRace> Race =
              judgeWrite(Local, Write, *Range, Touches))
        Found.push_back(*Race);
    }
  }

  /// It is assigned in, or gathered by, a range with one iteration for each.
  bool isKeptPerThread(const VarDecl &Local, const Touch &Write,
                       const TeamRange &Range, ArrayRef<const Touch *> After) {
    using Fits = TeamRange::OnePerThread;
    Fits Best =
        Write.How.How == Use::Kind::Assigned ? Ranges.widthOf(Range) : Fits::No;
    for (const Touch *Each : After)
      if (const TeamRange *Later = Ranges.sharing(Local, *Each->At.In))
        Best = std::max(Best, Ranges.widthOf(*Later));
    if (Best == Fits::Perhaps)
      A.Asked.unjudged(Question::Threads, Range.Body->location(),
                       "it is not known whether each thread keeps its own '" +
                           shortName(Local) + "' on purpose",
                       Write.At.Node->getExprLoc());
    return Best != Fits::No;
  }

  /// `for (d...) x[d] = ...;` in a later range, before that reads `x[0]`.
  bool isRefilledScratch(const VarDecl &Local, const Touch &Read,
                         ArrayRef<Touch> Touches) {
    const TeamRange *Later = Ranges.sharing(Local, *Read.At.In);
    return Later && llvm::is_contained(Read.How.Steps, nullptr) &&
           llvm::any_of(Touches.take_front(&Read - Touches.data()),
                        [&](const Touch &Each) {
                          return Each.Does == Touch::Kind::Replaces &&
                                 Ranges.sharing(Local, *Each.At.In) == Later;
                        });
  }

  /// A write does harm if a later iteration, or the code after the range,
  /// expects its value. Mere scratch is private to each thread, and works.
  std::optional<TeamRace> judgeWrite(const VarDecl &Local, const Touch &Write,
                                     const TeamRange &Range,
                                     ArrayRef<Touch> Touches) {
    SmallVector<const Touch *, 8> Inside, Outside;
    for (const Touch &Each : Touches)
      if (Each.overlaps(Write))
        (Each.At.In->isWithin(*Range.Body) ||
                 Ranges.sharing(Local, *Each.At.In) == &Range
             ? Inside
             : Outside)
            .push_back(&Each);
    const Site Launch = Range.Launcher->In == Range.Body->Parent
                            ? Site{Range.Launcher->Node, Range.Launcher->In}
                            : Site{Range.Body->Lambda, Range.Body->Parent};
    const ValueFlow After = flowAfter(U, Launch, Local, Outside);
    const Touch *Carried =
        flowThrough(
            U, Write.At.In->isWithin(*Range.Body) ? *Range.Body : *Write.At.In,
            Local, Inside)
            .Needs;
    const bool IsNeededAfter =
        After.Needs && !isRefilledScratch(Local, *After.Needs, Touches);
    if ((!IsNeededAfter &&
         (!Carried || llvm::is_contained(Carried->How.Steps, nullptr))) ||
        U.Branches.hides(U.Code.declarerOf(&Local)->range(), Local.getName()) ||
        llvm::any_of(After.Reached,
                     [&](const Touch *Each) {
                       return isMergedAcrossThreads(U, Ranges, Range, Each->At);
                     }) ||
        (!IsNeededAfter && startsPerThread(U, Ranges, Range, Local)) ||
        isKeptPerThread(Local, Write, Range, After.Reached))
      return std::nullopt;

    TeamRace Race{&Local, {Write.How.Top, Write.At.In}, Range};
    if (After.Needs)
      Race.ReadAt = After.Needs->At.Node->getExprLoc();
    Race.Operator = operatorOf(Write, Local);
    Race.IsPrefix =
        Race.Operator == "+" &&
        (yieldsValue(Write) || llvm::any_of(Inside, [&](const Touch *Each) {
           return Each->Does == Touch::Kind::Reads &&
                  !namesVariable(Write.How.Value, Local);
         }));
    return Race;
  }

  const Stmt *operationOf(const Touch &Write) {
    return U.Code.parentOf(Write.How.Top, *Write.At.In);
  }

  bool yieldsValue(const Touch &Write) {
    const Stmt *User = U.Code.parentOf(operationOf(Write), *Write.At.In);
    return isa_and_nonnull<Expr, DeclStmt>(User) && !isa<FullExpr>(User);
  }

  static StringRef spelling(BinaryOperatorKind Operator) {
    return BinaryOperator::getOpcodeStr(Operator == BO_Sub ? BO_Add : Operator);
  }

  /// For `if (x > best) best = x`.
  StringRef operatorOfGuard(const Touch &Write, const VarDecl &Local) {
    const Stmt *S = operationOf(Write);
    while (S && !isa<IfStmt>(S))
      S = U.Code.parentOf(S, *Write.At.In);
    const auto *Test = dyn_cast_or_null<BinaryOperator>(
        S ? bare(cast<IfStmt>(S)->getCond()) : nullptr);
    if (!Test || !Test->isRelationalOp() || !namesVariable(Test, Local))
      return {};
    const bool IsLess =
        Test->getOpcode() == BO_LT || Test->getOpcode() == BO_LE;
    return IsLess == namesVariable(Test->getLHS(), Local) ? ">" : "<";
  }

  StringRef operatorOf(const Touch &Write, const VarDecl &Local) {
    if (Write.How.How == Use::Kind::Modified) {
      const auto *Compound = dyn_cast<BinaryOperator>(operationOf(Write));
      return Compound ? spelling(BinaryOperator::getOpForCompoundAssignment(
                            Compound->getOpcode()))
                      : "+";
    }
    const Expr *Value = bare(Write.How.Value);
    if (!Value)
      return {};
    if (const auto *Flag = dyn_cast<CXXBoolLiteralExpr>(Value))
      return Flag->getValue() ? "||" : "&&";
    if (!namesVariable(Value, Local))
      return operatorOfGuard(Write, Local);
    if (const auto *Binary = dyn_cast<BinaryOperator>(Value))
      return spelling(Binary->getOpcode());
    const Call *C = U.Code.callAt({Value, Write.At.In});
    const ShapeRole Role = U.Name.of(C ? C->named() : nullptr).Shape;
    if (Role == ShapeRole::Minimum || Role == ShapeRole::Maximum)
      return Role == ShapeRole::Minimum ? "<" : ">";
    return {};
  }

  Analysis &A;
  Unit &U;
  TeamRanges Ranges;
  std::vector<TeamRace> Found;
};

} // namespace

std::vector<TeamRace> findTeamRaces(Analysis &A) {
  return RaceFinder(A).find();
}

} // namespace clang::tidy::gpu
