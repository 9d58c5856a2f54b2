// Two threads of one launch: the first has the trace's own indices, and the
// second a twin of each.
#pragma once

#include "checks/analysis/indices/arithmetic/Equations.h"
#include "checks/analysis/indices/arithmetic/Witness.h"
#include "checks/analysis/indices/state/Run.h"

namespace clang::tidy::gpu::indices {

/// Steps of reasoning for each launch and check, beyond which it is unjudged.
constexpr int64_t ProofBudget = 1'000'000;

/// What must hold of the two threads.
struct Demands {
  Conditions Zeros, Goals;
  /// Each thread does get to its event, at some indices.
  Conditions Facts;
  /// The ranges are long enough for it.
  Conditions Hopes;
};

struct Encounter {
  Meeting::Kind Is = Meeting::Kind::Never;
  /// Numbers for the indices of both threads, and for the sizes.
  Point At;
};

class TwoThreads {
public:
  TwoThreads(Run &Ran, const Trace &Of);
  TwoThreads(const TwoThreads &) = delete;
  ~TwoThreads() { Math.Effort = EffortBefore; }

  Term first(const Term &T);
  Term second(const Term &T) { return twinOf(first(T)); }
  Term of(bool IsSecond, const Term &T) {
    return IsSecond ? second(T) : first(T);
  }
  /// \p T with each datum as a size, which is right if both threads see one.
  Term withDataFixed(const Term &T);

  /// Whether the launch is sure to have several threads along it.
  bool counts(unsigned Along) const;
  /// The scope that gives the event's work to the threads along an axis.
  const Scope *spreadOver(const Event &At, unsigned Along) const;
  /// Which thread along it does the work, up to a multiple of their number.
  Term ownerOf(const Event &At, unsigned Along) const;
  /// The bits of what tells the event's threads apart along it.
  Sway bitsOf(const Event &At, unsigned Along) const;
  bool isFlattened(const Event &At, unsigned Along);

  void demandOneBlock(const Event &A, const Event &B, Demands &All);
  /// Both agree on the indices with these bits.
  void demandEqual(const Event &A, const Event &B, Sway Bits, Demands &All);
  /// \p Repeated is a loop that is hoped to run twice.
  void demandReached(bool IsSecond, const Step &Condition, Demands &All,
                     const Scope *Repeated = nullptr);

  SmallVector<Solution, 1> solve(ArrayRef<Term> Zeros);
  /// For threads that are at least \p Distance apart along the axis.
  Encounter meet(const Event &A, const Event &B, unsigned Along, Demands All,
                 int64_t Distance = 1);
  bool isSpent() const { return Math.Effort > ProofBudget; }

  /// As "i = 0" and "i = 1".
  std::pair<std::string, std::string> namesOf(const Event &A, const Event &B,
                                              unsigned Along, const Point &At);
  /// The first thread's element, as "3" or "(0, m)".
  std::string elementOf(const Event &Access, const Point &At);

private:
  void splitFlatIndices();
  bool splitOne(Conditions &Terms);
  Term twinOf(const Term &T);
  Sway bitOf(const Term &Index) const;
  Conditions gapsOf(const Event &A, const Event &B, unsigned Along);
  void addHopes(const Step &Condition, const Scope *Repeated,
                Conditions &Hopes);
  void boundDigits(Demands &All);
  bool isRoomy(AtomId Index) const;
  int64_t numberAt(const Term &T, const Point &At);

  Run &Ran;
  Algebra &Math;
  const Trace &Of;
  const int64_t EffortBefore;

  /// An index that the kernel takes apart is Row * Stride + Column.
  struct Split {
    AtomId Whole, Quotient;
    Term Row, Column, Stride;
  };
  SmallVector<Split, 0> Splits;
  llvm::DenseMap<AtomId, Term> Twins, Fixed;
  llvm::DenseSet<AtomId> Seconds;
  std::map<Term, Term> FirstOf, SecondOf;
};

} // namespace clang::tidy::gpu::indices
