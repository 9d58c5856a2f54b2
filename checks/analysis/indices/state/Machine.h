// What the variables hold at a point in the code, and which conditions lead
// there.
#pragma once

#include "checks/analysis/indices/state/Value.h"
#include "llvm/ADT/ImmutableMap.h"

namespace clang::tidy::gpu::indices {

/// The last of a chain of conditions.
struct Step {
  enum class Kind : uint8_t {
    /// Taken to hold, as that a range is not empty.
    Assumption,
    HostBranch,
    DeviceBranch,
  };

  Term Condition;
  Kind Is;
  const Step *Previous;
  unsigned Depth;
};

using Contents = llvm::ImmutableMap<unsigned, const Value *>;

/// Cheap to copy.
struct State {
  Contents Cells{nullptr};
  const Step *Path = nullptr;
  bool IsLive = true;
};

/// Where some states went apart.
struct Fork {
  const Step *Path;
  size_t Writes;
  size_t Cells;
};

class Machine {
public:
  enum class Lifetime : uint8_t {
    /// Ends with the block that declares it.
    Local,
    /// It was there before it was first asked for.
    Earlier,
    /// Likewise, and code that is not seen can change it.
    Shared,
  };

  Machine(Algebra &Math, Values &Pool) : Math(Math), Pool(Pool) {}

  Place allocate(const Value *Initial, Lifetime Lives = Lifetime::Local);
  const Value *read(const Place &At) { return read(At, Now.Cells); }
  const Value *read(const Place &At, const Contents &From);
  void write(const Place &At, const Value *New);
  void forget(const Place &At) { write(At, nullptr); }
  void forgetShared();
  /// Returns how many cells that took.
  int forgetAll();
  /// For good: it can now change in ways that are not followed.
  void abandon(const Place &At);

  void assume(const Term &Condition);
  void branch(const Term &Condition);
  /// Goes on only under a condition that nothing is known of.
  void branchBlindly() { branch(Pool.number(nullptr)); }

  Fork fork() const { return {Now.Path, Writes.size(), Cells.size()}; }
  /// What was written since \p From, and was there before it.
  SmallVector<Place, 4> writtenSince(const Fork &From) const;
  /// \p Picks, if given, gets the condition under which it is \p A.
  State join(const Fork &From, const State &A, const State &B,
             Term *Picks = nullptr);
  /// Undoes all that happened since.
  void rewind(const Fork &To, const State &Saved);

private:
  struct Cell {
    const Value *Initial;
    Lifetime Lives;
    bool IsAbandoned = false;
  };

  void extend(const Term &Condition, Step::Kind Is);
  const Value *replaced(const Value *Whole, ArrayRef<Key> Fields,
                        const Value *New);
  Term branchesBetween(const Step *Last, const Step *Common);

  Algebra &Math;
  Values &Pool;
  Contents::Factory Factory{/*canonicalize=*/false};
  std::vector<Cell> Cells;
  std::vector<unsigned> SharedCells;
  std::vector<Place> Writes;
  std::deque<Step> Steps;

public:
  /// After the factory, which must outlive it.
  State Now;
};

} // namespace clang::tidy::gpu::indices
