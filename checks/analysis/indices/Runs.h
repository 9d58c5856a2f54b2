// Runs host code symbolically into the kernels that it launches, once for all
// the checks that reason about indices.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/analysis/indices/races/Race.h"
#include "checks/analysis/indices/state/Run.h"

namespace clang::tidy::gpu::indices {

struct Runs {
  explicit Runs(Analysis &A) : Work(A.U, A.Where) {}

  /// Leaves out a launch that was also reached from a caller, which knows more.
  void forEachLaunch(llvm::function_ref<void(Run &, const Trace &)> Visit);

  Plan Work;
  /// Those that noted something. Each kernel was entered at least once.
  std::vector<std::unique_ptr<Run>> All;
  std::optional<Races> Raced;
};

Runs &runsOf(Analysis &A);

/// Tells the ledger whether the threads of a launch were judged.
void recordVerdict(Analysis &A, const Trace &Of,
                   const std::optional<Doubt> &Open);

} // namespace clang::tidy::gpu::indices
