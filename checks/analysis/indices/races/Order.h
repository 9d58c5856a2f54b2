// Which iterations of two events have no barrier between them.
#pragma once

#include "checks/analysis/indices/races/TwoThreads.h"

namespace clang::tidy::gpu::indices {

/// A way in which one thread of a block is at Earlier while another is at
/// Later.
struct Overlap {
  const Event *Earlier, *Later;
  /// Which iterations each must be in.
  Conditions Zeros;
  /// The loop in whose next iteration Later is, or null.
  const Scope *Repeated = nullptr;
  /// The strongest thing between them that is no barrier of the block, or null.
  const Event *Between = nullptr;
};

class Order {
public:
  Order(Algebra &Math, const Trace &Of, TwoThreads &Both);

  /// \p A is not after \p B.
  SmallVector<Overlap, 1> overlapsOf(size_t A, size_t B);
  /// The first of that kind from \p Begin up to \p End, or null.
  const Event *firstOf(Event::Kind Is, size_t Begin, size_t End) const;

private:
  const Event *strongestOf(size_t Begin, size_t End) const;
  bool demandEnds(Overlap &Way, const Scope *Common);

  Algebra &Math;
  const Trace &Of;
  TwoThreads &Both;
  std::map<Event::Kind, std::vector<size_t>> Positions;
};

} // namespace clang::tidy::gpu::indices
