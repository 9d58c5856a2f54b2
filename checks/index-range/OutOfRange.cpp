#include "checks/index-range/OutOfRange.h"
#include "checks/analysis/indices/Runs.h"
#include "checks/analysis/program/Errors.h"
#include "checks/index-range/Explanation.h"
#include <set>

namespace clang::tidy::gpu {

/// Faults with the path to them. A kernel uses one index for many arrays.
using TriedFaults = std::set<std::pair<const indices::Step *, indices::Term>>;

static std::optional<indices::Witness> proveOutside(indices::Algebra &Math,
                                                    const indices::Access &At,
                                                    TriedFaults &Unproved) {
  indices::Reach Way;
  for (const indices::Step *Each = At.Path; Each; Each = Each->Previous)
    (Each->Is == indices::Step::Kind::DeviceBranch ? Way.Guards : Way.Ranges)
        .push_back(Each->Condition);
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
  llvm::DenseSet<SourceLocation> Reported;
  std::map<std::tuple<SourceLocation, std::string, std::optional<unsigned>,
                      std::string, std::string>,
           unsigned>
      Faults;
  for (const auto &Each : indices::runsOf(A).All) {
    indices::Run &Run = *Each;
    TriedFaults Unproved;
    for (const indices::Access &At : Run.Accesses) {
      const SourceLocation Loc = At.Written->getBeginLoc();
      if (Reported.contains(Loc))
        continue;
      const auto Proof = proveOutside(Run.Math, At, Unproved);
      if (!Proof || !A.U.isCompiledFor(Space::Device, Loc))
        continue;
      Reported.insert(Loc);
      OutOfRange New = describe(Run, At, *Proof, A.U.Context);
      if (hasErrors(A.U, *New.From->Body) || isForHigherRank(At, New))
        continue;
      New.Fault = Faults
                      .try_emplace({New.Origin, New.Array, New.Dimension,
                                    New.Index, New.Witness},
                                   Faults.size())
                      .first->second;
      Found.push_back(std::move(New));
    }
  }
  return Found;
}

} // namespace clang::tidy::gpu
