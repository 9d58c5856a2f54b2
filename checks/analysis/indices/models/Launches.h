// Enters kernels, with their indices bound to the launch's range.
#pragma once

#include "checks/analysis/indices/models/Boxes.h"
#include "checks/analysis/indices/models/Threads.h"
#include "checks/analysis/indices/state/Interfaces.h"

namespace clang::tidy::gpu::indices {

class Launches : RunPart {
public:
  Launches(Run &R, Language &Core, Boxes &Boxed, Grid &Layout,
           Threads &Threaded)
      : RunPart(R), Core(Core), Boxed(Boxed), Layout(Layout),
        Threaded(Threaded), Spans(R), Log(R) {}

  void launchCallables(const Call &C, ArrayRef<Argument> All);
  void launchFunction(const Call &C, ArrayRef<Argument> All);
  /// With unknown arguments and captures, in an unknown range.
  void runAlone(const Kernel &K);
  void runLoopMacro(const Kernel &K, llvm::function_ref<void()> Body);
  /// For a call that runs its callable on one thread of several.
  void runOnce(const Call &C, ArrayRef<Argument> All);

private:
  struct IndexSpace {
    SmallVector<Interval, 4> Sides;
    /// The numbers of teams and of threads in each.
    const Value *Teams = nullptr;
    /// The kernel gets the number of its box before the indices.
    bool NumbersBoxes = false;
    /// Sides after those of a box are run one after another.
    bool IsBox = false;
    /// The tuples of blocks and of threads in each.
    const Value *Blocks = nullptr;
    /// The counts after the first: sides if the kernel takes an index for each,
    /// as in `forall(nx, ny, [](int x, int y) {})`, else a block's sizes.
    SmallVector<Interval, 2> Further;
    /// The kernel's own indices say how many sides there are.
    bool IsUnknown = false;
    /// Within a kernel: the threads that share it out.
    ThreadRole Over = ThreadRole::None;
    /// One of those threads does the work, and has no index.
    bool IsOnce = false;
  };

  void runOnDevice(const Kernel &K, bool IsTraced,
                   llvm::function_ref<void()> Body);
  Trace *startTrace(const Kernel &K);
  Arguments unknownArguments(const Routine &Body);
  void enterBlock(const Call &C, const IndexSpace &Space,
                  const Term &Iteration);
  std::optional<IndexSpace> spaceOf(const Argument &Range);
  Term bind(const Call &C, const IndexSpace &Space, const Interval &Side,
            StringRef Name, bool IsParallel);

  bool launchCallable(const Call &C, const Argument &Callable,
                      const IndexSpace *Space);
  Arguments indicesFor(const Call &C, const Routine &Body,
                       const IndexSpace *Space);

  Language &Core;
  Boxes &Boxed;
  Grid &Layout;
  Threads &Threaded;
  Ranges Spans;
  Recorder Log;
};

} // namespace clang::tidy::gpu::indices
