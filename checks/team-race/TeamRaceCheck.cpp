#include "checks/GpuCheck.h"
#include "checks/team-race/Races.h"
#include "checks/team-race/Repeats.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::tidy::gpu {
namespace {

class TeamRaceCheck : public GpuCheck {
public:
  using GpuCheck::GpuCheck;

private:
  void inspect(Analysis &A) override {
    const std::vector<TeamRace> Bugs = findTeamRaces(A);
    std::vector<Occurrence> All;
    All.reserve(Bugs.size());
    for (const TeamRace &Bug : Bugs)
      All.push_back(
          {Bug.Target.Node->getBeginLoc(),
           {Bug.Variable->getLocation(), Bug.Range.Body->location(), 0}});
    reportInGroups(
        All, [&](size_t Index) { report(A, Bugs[Index], All[Index].Loc); });
    llvm::DenseSet<SourceLocation> Reported;
    for (const RepeatedSum &Bug : findRepeatedSums(A))
      if (Reported.insert(Bug.Addition->getBeginLoc()).second)
        report(Bug);
  }

  void report(const RepeatedSum &Bug) {
    warn(Bug.Addition->getBeginLoc(),
         "every thread of the team adds %0; on a GPU the result is multiplied "
         "by the team's size")
        << Bug.Result;
    note(Bug.Range.Launcher->NameLoc,
         "this gives each thread the team's whole %0")
        << Bug.Result;
    const auto &Remedies = Bug.Range.Library->Threads.Remedies;
    if (const auto Once = Remedies.find("once"); Once != Remedies.end())
      note(Bug.Addition->getBeginLoc(), "let one thread add it: '%0'")
          << Once->second;
  }

  void report(Analysis &A, const TeamRace &Bug, SourceLocation Loc) {
    warn(Loc, "team range writes %0, which is declared outside it; on a GPU "
              "each thread has its own copy and sees only its own writes")
        << Bug.Variable;
    note(Bug.Variable->getLocation(), "%0 is declared here") << Bug.Variable;
    if (Bug.ReadAt.isValid())
      note(Bug.ReadAt, "this use gets one thread's copy");
    if (!Bug.Range.Library->Teams.Reduce.empty())
      note(Bug.Range.Launcher->NameLoc,
           "use a nested %select{reduction|scan}0 that updates 'partial' "
           "instead: %1")
          << Bug.IsPrefix << replacementFor(A.U, Bug);
  }

  static std::string printed(Unit &U, const Expr &E) {
    std::string Text;
    llvm::raw_string_ostream Stream(Text);
    E.printPretty(Stream, nullptr, U.Context.getPrintingPolicy());
    return Text;
  }

  static std::string replacementFor(Unit &U, const TeamRace &Bug) {
    const TeamSet &Teams = Bug.Range.Library->Teams;
    const PrintingPolicy Policy = U.Context.getPrintingPolicy();
    const QualType Written = Bug.Target.Node->getType().getUnqualifiedType();
    const std::string Type = Written.getAsString(Policy);
    std::string Parameters;
    if (const ParmVarDecl *Index = parameterFor(*Bug.Range.Body->Function, 0))
      Parameters = Index->getType().getAsString(Policy) + " " +
                   Index->getName().str() + ", ";
    Parameters += Type + " &partial";

    const std::string Range =
        printed(U, *Bug.Range.Launcher->Arguments.front());
    if (Bug.IsPrefix)
      return llvm::formatv("{0}({1}, [&]({2}, bool last) {{ ... })", Teams.Scan,
                           Range, Parameters);
    std::string Result = Bug.Variable->getType()->isReferenceType()
                             ? "subtotal"
                             : printed(U, *Bug.Target.Node);
    if (const auto Reducer = Teams.Reducers.find(Bug.Operator.str());
        Reducer != Teams.Reducers.end())
      Result = llvm::formatv("{0}<{1}>({2})", Reducer->second, Type, Result);
    else if (Bug.Operator != "+")
      Result = "SomeReducer(" + Result + ")";
    return llvm::formatv("{0}({1}, [&]({2}) {{ ... }, {3})", Teams.Reduce,
                         Range, Parameters, Result);
  }
};

} // namespace

std::unique_ptr<ClangTidyCheck> createTeamRaceCheck(StringRef CheckName,
                                                    ClangTidyContext *Context) {
  return std::make_unique<TeamRaceCheck>(CheckName, Context);
}

} // namespace clang::tidy::gpu
