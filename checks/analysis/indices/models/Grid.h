// Where a thread stands in its launch.
#pragma once

#include "checks/analysis/indices/state/Run.h"

namespace clang::tidy::gpu::indices {

class Grid : RunPart {
public:
  using RunPart::RunPart;

  /// Teams have rank 1, and a grid of blocks has rank 3.
  void enter(const Value *Blocks, const Value *Block, unsigned Rank);
  const Value *coordinates(ShapeRole Role);

  /// Null where it is not known.
  struct Position {
    const Value *ThreadIndex = nullptr, *BlockIndex = nullptr;
    const Value *BlockSize = nullptr, *GridSize = nullptr;
    const Value *SharedBytes = nullptr;
  } Known;
};

} // namespace clang::tidy::gpu::indices
