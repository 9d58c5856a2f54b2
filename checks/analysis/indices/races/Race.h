// Two threads that are proved to touch one element in no fixed order.
#pragma once

#include "checks/analysis/indices/state/Trace.h"

namespace clang::tidy::gpu::indices {

struct Race {
  enum class Kind : uint8_t {
    /// Both make a new value from the old.
    LostUpdate,
    /// Both store, and not the same.
    Overwrite,
    /// One uses what the other changes.
    Hazard,
  };

  Kind Is;
  const Trace *In;
  /// In the order that the code means them to have.
  const Event *Earlier, *Later;
  /// The threads at each, as "i = 1".
  std::string EarlierThread, LaterThread;
  /// As "(0, 3)"; empty for a lone variable, or if it is not known.
  std::string Element;
  /// Whether they are of one block, and at places that a barrier can part.
  bool NeedsBarrier = false;
  /// Later is in the next iteration of a loop.
  bool GoesRound = false;
  /// All the threads of a block do the very same.
  bool IsRepeated = false;
  /// Tells the arrays of one kernel apart.
  unsigned Memory = 0;
  /// The conditions on the way to Later that may differ among a block's
  /// threads.
  SmallVector<const Step *, 0> ThreadTests;
  /// What stands between them, and orders only a warp; may be null.
  const Event *WarpBarrier = nullptr;
};

struct Races {
  std::vector<Race> Proved;
  /// The updates whose index comes from data.
  std::vector<std::pair<const Trace *, const Event *>> Indirect;
};

} // namespace clang::tidy::gpu::indices
