// Enters kernels, with their indices bound to the launch's range.
#pragma once

#include "checks/analysis/indices/models/Boxes.h"
#include "checks/analysis/indices/models/Grid.h"
#include "checks/analysis/indices/state/Interfaces.h"

namespace clang::tidy::gpu::indices {

class Launches : RunPart {
public:
  Launches(Run &R, Language &Core, Boxes &Boxed, Grid &Threads)
      : RunPart(R), Core(Core), Boxed(Boxed), Threads(Threads), Spans(R) {}

  void launchCallables(const Call &C, ArrayRef<Argument> All);
  void launchFunction(const Call &C, ArrayRef<Argument> All);
  /// With unknown arguments and captures, in an unknown range.
  void runAlone(const Kernel &K);
  void runOnDevice(const Kernel &K, llvm::function_ref<void()> Body);

private:
  struct IndexSpace;

  bool launchCallable(const Call &C, const Argument &Callable,
                      const IndexSpace *Space);
  Arguments indicesFor(const Routine &Body, const IndexSpace *Space);

  Language &Core;
  Boxes &Boxed;
  Grid &Threads;
  Ranges Spans;
};

} // namespace clang::tidy::gpu::indices
