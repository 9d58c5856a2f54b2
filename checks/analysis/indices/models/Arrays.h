// The libraries' arrays: their extents, slices and elements.
#pragma once

#include "checks/analysis/indices/models/Boxes.h"
#include "checks/analysis/indices/state/Regions.h"

namespace clang::tidy::gpu::indices {

class Arrays : RunPart {
public:
  Arrays(Run &R, Boxes &Boxed) : RunPart(R), Boxed(Boxed), Memory(R) {}

  const Value *makeArray(ShapeRole Role, ArrayRef<Argument> Extents,
                         SourceLocation Loc, bool IsBorrowed = false);
  std::optional<Interval> boundsOf(const Argument &Array, unsigned Dimension);
  std::optional<unsigned> rankOf(const Argument &Array);
  std::optional<Operand> accessElement(const Call &C, ArrayRef<Argument> All);
  const Value *slice(const Call &C, ArrayRef<Argument> All);
  const Value *sameShape(const Call &C, ArrayRef<Argument> All);
  /// A view of \p Given[0], which is a label, a pointer or a space.
  const Value *makeView(ShapeRole Role, ArrayRef<Argument> Given,
                        SourceLocation Loc);
  const Region *elementsOf(const Argument &Array);

private:
  Boxes &Boxed;
  Regions Memory;
};

} // namespace clang::tidy::gpu::indices
