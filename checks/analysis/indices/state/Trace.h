// What the threads of one launch do, in the order in which each does it.
#pragma once

#include "checks/analysis/indices/state/Machine.h"
#include "checks/analysis/kernels/Kernels.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::tidy::gpu::indices {

struct Frame;

/// Some memory, or a place in it. Two are the same element if all their members
/// are equal.
struct Region {
  enum class Kind : uint8_t {
    Global,
    /// Each block has its own.
    Block,
    /// The kernel's copy of a host array, which may hold pointers and views.
    Captured,
    /// Each thread has its own.
    Private,
  };

  /// Stands for the allocation.
  const void *Root;
  Kind Is;
  SmallVector<Term, 0> Indices;
  /// A bit for each index that a later subscript adds to, as after `p + 3`.
  uint32_t Open = 0;
  /// The casts and extents through which the indices are to be read.
  SmallVector<Term, 0> Form;
  /// Zero stands for the memory that a stored pointer or view leads to.
  SmallVector<Key, 0> Fields;
  /// As `&a(i, j)`: where its neighbours lie is not known.
  bool IsAddress = false;
  /// As `p[i]`: its neighbours differ in the last index.
  bool IsInRow = false;

  bool isShared() const { return Is == Kind::Global || Is == Kind::Block; }
};

/// One of the ways in which the threads of a launch differ.
struct Axis {
  enum class Kind : uint8_t { Grid, Thread, Lane };

  Kind Is;
  Term Index;
  Term Count;
  /// Whether it counts though the kernel never asks for its index. A block of
  /// unknown size has a y axis only if `threadIdx.y` is used.
  bool IsSure = false;
  /// The library picks the count, as for `AUTO`.
  bool IsChosen = false;
  bool IsOfBox = false;
};

/// A loop around some events.
struct Scope {
  Scope *Outer;
  /// Its atom; zero where one thread does the work.
  Term Index;
  /// How many iterations came before this one.
  Term Taken;
  /// The axes over which it is spread. Its iteration falls to the thread at
  /// Taken on the first, counted round and round, and at zero on the others.
  SmallVector<unsigned, 2> Over;
  /// False for a loop that each thread runs in full.
  bool IsSpread = false;
  /// Its own events.
  size_t Begin = 0, End = 0;
  /// The path outside it.
  const Step *Entry = nullptr;
  SourceLocation Loc;
};

/// One execution of a statement that stands in a block.
struct Nest {
  const Nest *Outer;
  const Stmt *Node;
  const Step *Path;
  const Scope *Within;
  const Frame *In;
};

struct Event {
  enum class Kind : uint8_t {
    Read,
    Write,
    /// Writes what it makes of the old value.
    Update,
    Atomic,
    Barrier,
    WarpBarrier,
    /// Code that is not followed, and may hold a barrier.
    Opaque,
    /// A fence, or an atomic that locks are made of.
    Lock,
  };

  Kind Is;
  SourceLocation Loc;
  const Step *Path;
  const Scope *Within;
  const Nest *Statement;
  const Frame *In;
  const Region *At = nullptr;
  /// The element as it is written.
  const Expr *Node = nullptr;
  /// Of a write: the value, if there is one, and what is known of it.
  const Expr *Source = nullptr;
  std::optional<Term> Number;
  Sway StoredSway = AnySway;
  /// Of an update such as `+=`.
  std::optional<BinaryOperatorKind> Operator;

  bool isAccess() const { return Is <= Kind::Atomic; }
};

/// Why a kernel is not judged in full.
struct Doubt {
  std::string Reason;
  SourceLocation Loc;
};

struct Trace {
  /// The kernel that the user wrote, which a loop wrapper's own may call.
  const Kernel *Of;
  /// Where the device is entered.
  const Routine *Entered;
  /// It is a `__global__` function, whose threads may leave early and whose
  /// grid may wait.
  bool IsFunction;
  /// Whose words a remedy is put in; may be null.
  const Description *Library = nullptr;
  /// The host routines that led to the launch, outermost last.
  SmallVector<const Routine *, 4> Callers;
  /// The path at the launch.
  const Step *Start = nullptr;
  std::vector<Axis> Axes;
  /// Of a block that takes several iterations: the same for all its threads.
  std::optional<Term> Batch;
  /// Indices that a loop's policy ties to the axes.
  SmallVector<std::pair<AtomId, Term>, 0> Definitions;
  std::vector<Event> Events;
  /// What the kernel's indices and conditions depend on.
  Sway Used = 0;
  /// Conditions whose opposite aborts the program, or ends the thread.
  llvm::DenseSet<const Step *> Asserted, Survived;

  std::optional<Doubt> Open;
  /// It is not known which thread does what, so nothing can be concluded.
  bool IsVoid = false;

  std::deque<Scope> Scopes;
  std::deque<Nest> Nests;
};

} // namespace clang::tidy::gpu::indices
