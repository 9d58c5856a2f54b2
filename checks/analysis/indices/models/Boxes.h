// Boxes, and the arrays that cover a box and its ghost cells. A set of boxes
// stands for any one of them, and a tile for its whole box, as on a GPU.
#pragma once

#include "checks/analysis/indices/models/Ranges.h"

namespace clang::tidy::gpu::indices {

/// A box is indexed by three numbers, whatever its rank.
constexpr unsigned BoxAxes = 3;

class Boxes : RunPart {
public:
  explicit Boxes(Run &R) : RunPart(R), Spans(R) {}

  Interval sideOf(const Argument &Box, unsigned Dimension);
  Term itemOf(const Argument &Point, unsigned Dimension);
  const Value *makeBoxShape(ShapeRole Role, ArrayRef<Argument> Given,
                            SourceLocation Loc);
  std::optional<Operand> callOnBox(ShapeRole Role, const Call &C,
                                   ArrayRef<Argument> All);

private:
  const Value *thinPartsOf(const Argument &Whole);
  unsigned boxRank(const Argument &Of);
  Value &grown(const Argument &Box, llvm::function_ref<Term(unsigned)> By);

  Ranges Spans;
  std::optional<unsigned> BoxRank;
};

} // namespace clang::tidy::gpu::indices
