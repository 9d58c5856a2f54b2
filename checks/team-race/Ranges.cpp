#include "checks/team-race/Ranges.h"
#include "checks/analysis/indices/Runs.h"
#include "checks/analysis/kernels/Callables.h"
#include "checks/analysis/kernels/Captures.h"

namespace clang::tidy::gpu {

TeamRanges::TeamRanges(Analysis &A) : A(A) {
  for (const Routine *R : A.U.Code.routines())
    for (const Call *C : R->Calls)
      if (const NameFacts &Facts = A.U.Name.of(C->named());
          Facts.RunsOnce || (Facts.Launches && (A.Where.runsOnDevice(*R) ||
                                                isInMarkedCode(A.U, *R))))
        addCall(*C);
}

/// Where no launch is in sight, a name gives reason for doubt.
static bool namesTeamWidth(Unit &U, const Stmt *S, unsigned Depth = 0) {
  constexpr unsigned MaxLocals = 2;
  const auto *E = dyn_cast_or_null<Expr>(S);
  if (!E)
    return false;
  std::string Name;
  if (const auto *Variable = dyn_cast<DeclRefExpr>(E))
    Name = Variable->getNameInfo().getAsString();
  else if (const auto *Member = dyn_cast<MemberExpr>(E))
    Name = Member->getMemberNameInfo().getAsString();
  else if (const auto *Open = dyn_cast<CXXDependentScopeMemberExpr>(E))
    Name = Open->getMember().getAsString();
  const VarDecl *Local = isa<DeclRefExpr>(E) ? variableOf(E) : nullptr;
  return U.Name.guessFrom(Name).TeamWidth ||
         (Local && Depth < MaxLocals &&
          namesTeamWidth(U, Local->getInit(), Depth + 1)) ||
         llvm::any_of(E->children(), [&](const Stmt *Child) {
           return namesTeamWidth(U, Child, Depth);
         });
}

/// Whether the launch proves that the range has, or has not, more iterations
/// than threads.
static std::optional<bool> fitsItsThreads(indices::Algebra &Math,
                                          const indices::Trace &In,
                                          const indices::Scope &Range) {
  const std::optional<indices::AtomId> Index = Range.Index.atom();
  if (!Index || !Math[*Index].Least || !Math[*Index].Greatest)
    return std::nullopt;
  indices::Term Threads = 1;
  for (const unsigned Along : Range.Over)
    Threads = Threads * In.Axes[Along].Count;
  const indices::Term Spare =
      Threads - 1 - (*Math[*Index].Greatest - *Math[*Index].Least);
  if (Range.Over.empty() || !(Math.isNonNegative(Spare) ||
                              Math.isNonNegative(indices::negated(Spare))))
    return std::nullopt;
  return Math.isNonNegative(Spare);
}

TeamRange::OnePerThread TeamRanges::widthOf(const TeamRange &Range) const {
  const Call &Launcher = *Range.Launcher;
  SmallVector<std::optional<bool>, 2> Proofs;
  indices::runsOf(A).forEachLaunch(
      [&](indices::Run &Ran, const indices::Trace &Of) {
        for (const indices::Scope &Each : Of.Scopes)
          if (Each.Loc == Launcher.NameLoc && Each.IsSpread)
            Proofs.push_back(Of.IsVoid ? std::nullopt
                                       : fitsItsThreads(Ran.Math, Of, Each));
      });
  if (llvm::is_contained(Proofs, false))
    return TeamRange::OnePerThread::No;
  if (!Proofs.empty() && !llvm::is_contained(Proofs, std::nullopt))
    return TeamRange::OnePerThread::Yes;
  return namesTeamWidth(A.U, Launcher.Arguments.front())
             ? TeamRange::OnePerThread::Perhaps
             : TeamRange::OnePerThread::No;
}

void TeamRanges::addCall(const Call &C) {
  Unit &U = A.U;
  const NameFacts &Facts = U.Name.of(C.named());
  const std::optional<Call> Level =
      C.Arguments.empty() ? std::nullopt
                          : asCall(*bare(C.Arguments.front()), nullptr);
  const ThreadRole Over = U.Name.of(Level ? Level->named() : nullptr).Thread;
  for (unsigned I = 1; I < C.Arguments.size(); ++I)
    for (const Callable &Each : callablesOf(U, {C.Arguments[I], C.In}))
      for (const Routine *Body : U.Code.routinesOfClosure(Each.Class)) {
        if (Facts.RunsOnce)
          Once[Body] = Over;
        else if (placeLaunch(U, C, I, nullptr, Each.Callers).Side ==
                 Space::None)
          Ranges.insert({Body, {Body, &C, Facts.LauncherLibrary, Over}});
      }
}

const TeamRange *TeamRanges::sharing(const VarDecl &Local, const Routine &In,
                                     unsigned Depth) const {
  constexpr unsigned MaxHelpers = 3;
  const Routine *Declarer = A.U.Code.declarerOf(&Local);
  const TeamRange *Found = nullptr;
  for (const Routine *R = &In; R != Declarer; R = R->Parent) {
    if (!R || Once.contains(R) || !capturesByReference(*R, Local))
      return nullptr;
    if (const auto *Range = Ranges.find(R); Range != Ranges.end())
      Found = &Range->second;
    else if (Depth < MaxHelpers)
      // A lambda that is written before a range may be called from it.
      for (const Call *C : A.U.Code.callersOf(*R))
        if (!Found)
          Found = sharing(Local, *C->In, Depth + 1);
  }
  return Found;
}

bool TeamRanges::runsOnce(const Routine &In, const TeamRange &Range) const {
  // `single(PerThread(team), ...)` leaves out lanes, and no thread.
  for (const Routine *R = &In; R; R = R->Parent)
    if (Once.contains(R) && (Once.at(R) != ThreadRole::OverLanes ||
                             Range.Over != ThreadRole::OverX))
      return true;
  return false;
}

/// The team's size and its vector length, as far as the policy is given them.
static ArrayRef<const Expr *> widthsOfPolicy(Unit &U, const Expr *Policy) {
  const VarDecl *Variable = variableOf(Policy);
  const Expr *Made =
      Variable && Variable->hasInit() ? Variable->getInit() : Policy;
  const std::optional<Call> C =
      asCall(*bare(bare(Made)->IgnoreParenCasts()), nullptr);
  if (!C || !U.Name.ofType(knownTypeOf(Made)).IsTeamPolicy)
    return {};
  if (C->Object)
    return widthsOfPolicy(U, C->Object);
  const auto Sizes = C->Arguments.drop_while(
      [](const Expr *E) { return !E->getType()->isIntegerType(); });
  return Sizes.drop_front(!Sizes.empty());
}

static ArrayRef<const Expr *> widthsOfLaunch(Analysis &A, const Routine &R) {
  const Kernel *From = A.Where.deviceCode().lookup(&R).From;
  if (const Call *Launcher = From ? From->Launched.Launcher : nullptr)
    for (const Expr *Each : Launcher->Arguments)
      if (const auto Widths = widthsOfPolicy(A.U, Each); !Widths.empty())
        return Widths;
  return {};
}

/// A named constant may be another one in a GPU build.
static bool isLiteralOne(const Expr *Size) {
  const auto *Literal = dyn_cast<IntegerLiteral>(bare(Size));
  return Literal && Literal->getValue() == 1;
}

bool TeamRanges::isOfOneThread(const TeamRange &Range) const {
  const auto Widths = widthsOfLaunch(A, *Range.Body);
  if (Range.Over == ThreadRole::OverLanes)
    return Widths.size() > 1 && isLiteralOne(Widths[1]) &&
           !isa<CXXDefaultArgExpr>(Widths[1]);
  return Range.Over == ThreadRole::OverX && !Widths.empty() &&
         isLiteralOne(Widths[0]);
}

bool TeamRanges::hasChosenWidth(const Routine &R) const {
  const auto Widths = widthsOfLaunch(A, R);
  return !Widths.empty() && recordOf(bare(Widths[0])->getType());
}

bool TeamRanges::runsInTeams(const Routine &R) const {
  if (A.Where.runsOnDevice(R)) {
    const auto Widths = widthsOfLaunch(A, R);
    return Widths.empty() || !llvm::all_of(Widths, isLiteralOne);
  }
  for (const Routine *Each = &R; Each; Each = Each->Parent)
    if (A.U.markerOf(*Each).forDevice())
      return !A.Where.runsOnHost(*Each);
  return false;
}

} // namespace clang::tidy::gpu
