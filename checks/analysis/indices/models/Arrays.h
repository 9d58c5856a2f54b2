// The libraries' arrays: their extents, slices and elements.
#pragma once

#include "checks/analysis/indices/models/Boxes.h"

namespace clang::tidy::gpu::indices {

class Arrays : RunPart {
public:
  Arrays(Run &R, Boxes &Boxed) : RunPart(R), Boxed(Boxed) {}

  const Value *makeArray(ShapeRole Role, ArrayRef<Argument> Extents,
                         SourceLocation Loc, bool IsBorrowed = false);
  std::optional<Interval> boundsOf(const Argument &Array, unsigned Dimension);
  std::optional<unsigned> rankOf(const Argument &Array);
  std::optional<Operand> accessElement(const Call &C, ArrayRef<Argument> All);
  const Value *slice(const Call &C, ArrayRef<Argument> All);
  const Value *sameShape(ArrayRef<Argument> All);

private:
  Boxes &Boxed;
};

} // namespace clang::tidy::gpu::indices
