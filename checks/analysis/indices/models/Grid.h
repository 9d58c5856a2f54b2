// Where a thread stands in its launch.
#pragma once

#include "checks/analysis/indices/state/Recorder.h"

namespace clang::tidy::gpu::indices {

class Grid : RunPart {
public:
  explicit Grid(Run &R) : RunPart(R), Log(R) {}

  void enterBlocks(const Value *Blocks, const Value *Block, unsigned Rank = 3);
  /// \p Teams holds the numbers of teams, of threads in each, and of lanes.
  void enterTeams(const Value *Teams);
  /// For a launch that gives each of its iterations a block.
  void enterBlock(const Value *Block);
  const Value *coordinates(ShapeRole Role);

  /// Null where it is not known.
  struct Position {
    const Value *ThreadIndex = nullptr, *BlockIndex = nullptr;
    const Value *BlockSize = nullptr, *GridSize = nullptr;
    const Value *SharedBytes = nullptr;
    /// Among the axes of the trace; none where there is one thread.
    std::array<std::optional<unsigned>, 3> ThreadAxes;
    std::optional<unsigned> LaneAxis;
    bool IsTeam = false;
  } Known;

private:
  struct Level {
    const Value *Index, *Size;
    std::array<std::optional<unsigned>, 3> Axes;
  };
  Level enter(const Value *Sizes, unsigned Rank, Axis Like, StringRef Index,
              StringRef Size);

  Recorder Log;
};

} // namespace clang::tidy::gpu::indices
