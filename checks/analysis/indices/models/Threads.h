// What the libraries have for the threads of a block: barriers, atomics,
// scratch memory, and loops that are spread over threads.
#pragma once

#include "checks/analysis/indices/models/Grid.h"
#include "checks/analysis/indices/state/Regions.h"

namespace clang::tidy::gpu::indices {

class Threads : RunPart {
public:
  Threads(Run &R, Grid &Layout)
      : RunPart(R), Layout(Layout), Log(R), Memory(R) {}

  ThreadRole threadRoleOf(const Call &C);
  /// Notes the call's part in the trace. None if it is still to be run.
  std::optional<Operand> call(const Call &C, ArrayRef<Argument> All);
  /// Of the innermost policy among a loop's template arguments.
  ThreadRole policyOf(const Call &C);
  /// Gives \p Loop to the threads that \p Over names.
  void spread(Scope *Loop, ThreadRole Over);

  // A CPU build leaves of these macros a number, a `;` and a plain loop.
  std::optional<const Value *> literal(const IntegerLiteral &Number);
  void emptyStatement(const NullStmt &Empty);
  void countedLoop(const Stmt &Loop, Scope *Opened);

private:
  struct Use {
    ThreadRole Role{};
    /// The axis that an argument names.
    std::optional<unsigned> Along;
  };
  Use macroAt(SourceLocation Loc);
  ThreadRole policyOf(QualType Type);
  void giveTo(Scope &Loop, ArrayRef<std::optional<unsigned>> Axes);
  const Value *scratch(bool IsPerThread);

  Grid &Layout;
  Recorder Log;
  Regions Memory;
};

} // namespace clang::tidy::gpu::indices
