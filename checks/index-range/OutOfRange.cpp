#include "checks/index-range/OutOfRange.h"
#include "checks/analysis/indices/Extents.h"
#include "checks/analysis/indices/Runs.h"
#include "checks/analysis/program/Errors.h"
#include "checks/index-range/Explanation.h"
#include <set>

namespace clang::tidy::gpu {

/// Faults with the path to them. A kernel uses one index for many arrays.
using TriedFaults = std::set<std::pair<const indices::Step *, indices::Term>>;

static indices::Reach wayTo(const indices::Access &At) {
  indices::Reach Way;
  for (const indices::Step *Each = At.Path; Each; Each = Each->Previous)
    (Each->Is == indices::Step::Kind::DeviceBranch ? Way.Guards : Way.Ranges)
        .push_back(Each->Condition);
  return Way;
}

static std::optional<indices::Witness> proveOutside(indices::Algebra &Math,
                                                    const indices::Access &At,
                                                    TriedFaults &Unproved) {
  const indices::Reach Way = wayTo(At);
  for (const indices::Term &Fault :
       {At.Bounds.Begin - 1 - At.Index, At.Index - At.Bounds.End})
    if (!Unproved.count({At.Path, Fault}) &&
        !Math.holdsWithinBounds(negated(Fault))) {
      if (auto Proof = findWitness(Math, Way, Fault))
        return Proof;
      Unproved.insert({At.Path, Fault});
    }
  return std::nullopt;
}

/// For an array that another file sizes: tries the members that its extent may
/// be. If one gives a fault, it becomes the bound of \p At.
static std::optional<indices::Witness>
proveForGuess(Analysis &A, indices::Run &Run, indices::Access &At,
              TriedFaults &Unproved, Proviso &Depends) {
  for (const auto &[Equal, Size] : indices::guessExtents(Run, At)) {
    const indices::Term Fault = At.Index - Size;
    const std::optional<Proof> Wanted = proofOf(Equal);
    if (!Wanted || Unproved.count({At.Path, Fault}) ||
        Run.Math.holdsWithinBounds(negated(Fault)))
      continue;
    indices::Reach Way = wayTo(At);
    for (indices::Term &Each :
         llvm::concat<indices::Term>(Way.Ranges, Way.Guards))
      Each = Run.Math.substitute(Each, *At.Bounds.End.atom(), Size);
    if (auto Found = findWitness(Run.Math, Way, Fault)) {
      At.Bounds.End = Size;
      Depends = {Proviso::Effect::Brings, A.Across.inquire(*Wanted)};
      return Found;
    }
    Unproved.insert({At.Path, Fault});
  }
  return std::nullopt;
}

/// As the `else` for the third direction in a 2D build: code for all ranks
/// picks at run time among the dimensions that its boxes have.
static bool isForHigherRank(const indices::Access &At, const OutOfRange &Bug) {
  const Description *Library = Bug.From->Launched.Library;
  if (!Library || Library->Shapes.BoxRank.empty() ||
      Bug.Dimension.value_or(0) == 0 || Bug.Dimension > 2U ||
      At.Bounds.Begin != 0 || At.Bounds.End != 1)
    return false;
  for (const indices::Step *Each = At.Path; Each; Each = Each->Previous)
    if (Each->Is == indices::Step::Kind::HostBranch)
      return true;
  return false;
}

std::vector<OutOfRange> findOutOfRange(Analysis &A) {
  std::vector<OutOfRange> Found;
  llvm::DenseSet<SourceLocation> Reported, Guessed;
  std::map<std::tuple<SourceLocation, std::string, std::optional<unsigned>,
                      std::string, std::string>,
           unsigned>
      Faults;
  for (const auto &Each : indices::runsOf(A).All) {
    indices::Run &Run = *Each;
    TriedFaults Unproved;
    for (indices::Access At : Run.Accesses) {
      const SourceLocation Loc = At.Written->getBeginLoc();
      if (Reported.contains(Loc))
        continue;
      auto Proof = proveOutside(Run.Math, At, Unproved);
      Proviso Depends;
      if (!Proof && A.Options.AcrossFiles && !Guessed.contains(Loc))
        Proof = proveForGuess(A, Run, At, Unproved, Depends);
      if (!Proof || !A.U.isCompiledFor(Space::Device, Loc))
        continue;
      (Depends.Asked ? Guessed : Reported).insert(Loc);
      OutOfRange New = describe(Run, At, *Proof, A.U.Context);
      if (hasErrors(A.U, *New.From->Body) || isForHigherRank(At, New))
        continue;
      New.Fault = Faults
                      .try_emplace({New.Origin, New.Array, New.Dimension,
                                    New.Index, New.Witness},
                                   Faults.size())
                      .first->second;
      New.Depends = Depends;
      Found.push_back(std::move(New));
    }
  }
  llvm::erase_if(Found, [&](const OutOfRange &Each) {
    return Each.Depends.Asked && Reported.contains(Each.Loc);
  });
  return Found;
}

} // namespace clang::tidy::gpu
