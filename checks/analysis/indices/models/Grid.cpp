#include "checks/analysis/indices/models/Grid.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu::indices {

void Grid::enter(const Value *Blocks, const Value *Block, unsigned Rank) {
  const auto Place = [&](const Value *Sizes, StringRef Index, StringRef Size) {
    SmallVector<const Value *, 3> Indices, Counts;
    for (unsigned I = 0; I < Rank; ++I) {
      const std::string Axis = Rank > 1 ? std::string(".") + "xyz"[I] : "";
      const Term Count = Sizes->Number
                             ? (I == 0 ? *Sizes->Number : 1)
                             : Pool.number(Sizes, keyOf(Part::Item, I), true);
      if (const auto Id = Count.atom(); Id && !R.Spellings.contains(*Id))
        Math[*Id].Name = Size.str() + Axis;
      Counts.push_back(Pool.of(Count));
      Indices.push_back(
          Pool.of(Count == 1 ? 0 : indexIn({0, Count}, Index.str() + Axis)));
    }
    return std::pair(&Pool.tuple(Indices), &Pool.tuple(Counts));
  };
  const llvm::SaveAndRestore FromHost(Pool.IsOnDevice, false);
  const bool IsTeam = Rank == 1;
  const auto [BlockIndex, GridSize] =
      Place(&Pool.copyOf(Blocks), IsTeam ? "league rank" : "blockIdx",
            IsTeam ? "league size" : "gridDim");
  const auto [ThreadIndex, BlockSize] =
      Place(&Pool.copyOf(Block), IsTeam ? "team rank" : "threadIdx",
            IsTeam ? "team size" : "blockDim");
  Known = {ThreadIndex, BlockIndex, BlockSize, GridSize};
}

const Value *Grid::coordinates(ShapeRole Role) {
  const auto OrUnknown = [&](const Value *Given) {
    return Given ? Given : &Pool.unknown();
  };
  switch (Role) {
  case ShapeRole::ThreadIndex:
    return OrUnknown(Known.ThreadIndex);
  case ShapeRole::BlockIndex:
    return OrUnknown(Known.BlockIndex);
  case ShapeRole::BlockSize:
    return OrUnknown(Known.BlockSize);
  case ShapeRole::GridSize:
    return OrUnknown(Known.GridSize);
  default:
    return nullptr;
  }
}

} // namespace clang::tidy::gpu::indices
