// Runs tasks in processes of their own, so that a crash, a hang or a runaway
// costs one task. A worker can become the host that further workers are forked
// from: they start with all that it has in memory.
#pragma once

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <chrono>

namespace clang::tidy::gpu {

struct WorkerLimits {
  unsigned Jobs = 1;
  /// Zero for no limit.
  std::chrono::seconds Time{0};
  uint64_t Bytes = 0;
};

struct Task {
  /// The earlier task whose worker this one is forked from.
  std::optional<size_t> Host;
  bool IsHost = false;
};

/// A worker's view of itself.
class Worker {
public:
  Worker(size_t Index, int Channel) : Index(Index), Channel(Channel) {}

  size_t task() const { return Index; }
  /// Makes this worker a host. It returns once in each worker that is forked
  /// from it, where task() has changed, and never in the host.
  void becomeHost();
  [[noreturn]] void finish(StringRef Output) const;

private:
  size_t Index;
  int Channel;
};

/// Gets a task's output, or why it has none. It returns true to have the task
/// run again, on no host.
using TaskHandler = llvm::function_ref<bool(size_t, Expected<std::string>)>;

/// Starts tasks in their order, as far as their hosts are ready. A host that
/// fails hands its tasks to its own host, and is not passed to \p Handle.
/// \p Meanwhile runs once, in this process, when the first tasks have started.
llvm::Error runTasks(std::vector<Task> Tasks, const WorkerLimits &Limits,
                     llvm::function_ref<void(Worker &)> Work,
                     TaskHandler Handle,
                     llvm::function_ref<void()> Meanwhile = nullptr);

} // namespace clang::tidy::gpu
