// The state of one symbolic run, which the language core and the models share.
#pragma once

#include "checks/analysis/indices/state/Plan.h"
#include "checks/analysis/indices/state/Trace.h"

namespace clang::tidy::gpu::indices {

/// The result of an expression: a place if it names one, else a value.
struct Operand {
  Operand(const Value *Held = nullptr) : Held(Held) {}
  Operand(Place At) : At(std::move(At)) {}

  static Operand elementAt(const Region *Element) {
    Operand Made;
    Made.Element = Element;
    return Made;
  }

  const Value *Held = nullptr;
  std::optional<Place> At;
  /// The memory that it names, if threads may share that.
  const Region *Element = nullptr;
};

/// An evaluated argument. A method's object is its first.
struct Argument {
  const Expr *Node;
  QualType Type;
  std::optional<Place> At;
  const Value *Held;
  const Region *Element = nullptr;

  bool isDefault() const { return isa_and_nonnull<CXXDefaultArgExpr>(Node); }
};
using Arguments = SmallVector<Argument, 4>;

inline ArrayRef<Argument> withoutDefaults(ArrayRef<Argument> Given) {
  return Given.take_until([](const Argument &A) { return A.isDefault(); });
}

/// One call that is being, or was, followed.
struct Frame {
  const Routine *Of = nullptr;
  const Frame *Caller = nullptr;
  /// Invalid for a kernel's own frame.
  SourceLocation CallLoc;
  const Closure *Captured = nullptr;
  std::optional<Place> This;
  llvm::SmallDenseMap<const ValueDecl *, Place, 4> Variables;
  /// What its references are bound to, with null for 'this'.
  llvm::SmallDenseMap<const ValueDecl *, const Region *, 2> Elements;
  std::vector<std::pair<State, Operand>> Returns;
};

struct Closure {
  const LambdaExpr *Lambda;
  Frame *MadeIn;
  Contents AtCreation;
};

/// From Begin up to End, which is left out.
struct Interval {
  Term Begin, End;
};

/// One index of one access on the device.
struct Access {
  const Expr *Array;
  /// The index as it is written.
  const Expr *Written;
  /// None for an array of one dimension.
  std::optional<unsigned> Dimension;
  Term Index;
  Interval Bounds;
  SourceLocation Origin;
  const Step *Path;
  const Frame *In;
  const Kernel *From;
};

/// Steps for the host's code, and again for each launch.
constexpr int FullTank = 200'000;

struct Run {
  Run(Unit &U, const Sides &Where, Plan &Work)
      : U(U), Where(Where), Work(Work), Pool(Math), M(Math, Pool) {}

  Unit &U;
  const Sides &Where;
  Plan &Work;
  Algebra Math;
  Values Pool;
  Machine M;

  /// Those that are not plainly in range.
  std::vector<Access> Accesses;
  /// The expression that first gave each symbol.
  llvm::DenseMap<AtomId, const Expr *> Spellings;

  std::deque<Frame> Frames;
  Frame *Current = nullptr;
  const Kernel *Running = nullptr;
  /// An element whose address is taken, and so is not accessed.
  const Expr *Addressed = nullptr;
  /// The `extern __shared__` array that was last met.
  SourceLocation SizedByLaunch;
  /// The code is run only to see what it changes, so kernels can be skipped.
  bool IsSurvey = false;
  unsigned SkippedLaunches = 0;
  /// The paths that jumped away and have not come back yet.
  unsigned Departures = 0;
  int Fuel = 0;

  std::deque<Trace> Traces;
  /// Of the launch that is being run, if it gets one.
  Trace *Tracing = nullptr;
  Scope *Within = nullptr;
  const Nest *Statement = nullptr;
  std::deque<Region> Memories;
  std::map<std::pair<const Value *, Place>, const Region *> Owned;
  /// The corners of boxes that unseen code made, which may be one cell thick.
  llvm::DenseSet<AtomId> MayBeThin;
  /// What the operands of the expression that is being evaluated depend on.
  Sway Operands = 0;
  /// These count what has been met, so that a caller can tell what was in
  /// between.
  unsigned Syncs = 0, ThreadMacros = 0, Aborts = 0;
  /// The syncs that may order more than a warp.
  unsigned WideSyncs = 0;
};

/// The base of the core and of each model: reads arguments as numbers.
class RunPart {
public:
  explicit RunPart(Run &R) : R(R), U(R.U), Math(R.Math), Pool(R.Pool), M(R.M) {}

protected:
  Term number(const Argument &Of);
  Term truthOf(const Argument &Of);
  Term wrapped(const Term &Number, QualType Type);
  ShapeRole roleOf(QualType Type);
  ShapeRole roleOf(const Argument &Of);
  bool isCount(const Argument &Of) const;
  const Value *itemAt(const Value *Tuple, const Term &Index);
  Term indexIn(const Interval &Range, StringRef Name);
  void noteAccess(const Argument &Array, std::optional<unsigned> Dimension,
                  const Term &Index, const Interval &Bounds,
                  const Expr *Written);

  Run &R;
  Unit &U;
  Algebra &Math;
  Values &Pool;
  Machine &M;
};

} // namespace clang::tidy::gpu::indices
