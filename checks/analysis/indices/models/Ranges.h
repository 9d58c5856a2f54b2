// Tuples of numbers, and ranges of indices.
#pragma once

#include "checks/analysis/indices/state/Run.h"

namespace clang::tidy::gpu::indices {

class Ranges : RunPart {
public:
  using RunPart::RunPart;

  const Value *makeTuple(ArrayRef<Argument> Given);
  const Value *makeRange(ArrayRef<Argument> Given);
  /// The tuples of blocks and of threads in each. Work-items count all threads
  /// first.
  const Value *makeBlocks(ShapeRole Role, const Value *Outer,
                          const Value *Inner);
  SmallVector<Interval, 4> sidesOf(const Value *Range);

private:
  const Value *rangeOf(ArrayRef<Interval> Sides);
};

} // namespace clang::tidy::gpu::indices
