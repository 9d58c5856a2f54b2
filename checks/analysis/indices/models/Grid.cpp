#include "checks/analysis/indices/models/Grid.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::tidy::gpu::indices {

Grid::Level Grid::enter(const Value *Sizes, unsigned Rank, Axis Like,
                        StringRef Index, StringRef Size) {
  const llvm::SaveAndRestore FromHost(Pool.IsOnDevice, false);
  Sizes = &Pool.copyOf(Sizes);
  Level Made{};
  SmallVector<const Value *, 3> Indices, Counts;
  for (unsigned I = 0; I < Rank; ++I) {
    const std::string Along = Rank > 1 ? std::string(".") + "xyz"[I] : "";
    Like.Count = Sizes->Number ? (I == 0 ? *Sizes->Number : 1)
                               : Pool.number(Sizes, keyOf(Part::Item, I), true);
    if (const auto Id = Like.Count.atom(); Id && !R.Spellings.contains(*Id))
      Math[*Id].Name = Size.str() + Along;
    Like.Index =
        Like.Count == 1 ? 0 : indexIn({0, Like.Count}, Index.str() + Along);
    Counts.push_back(Pool.of(Like.Count));
    Indices.push_back(Pool.of(Like.Index));
    Made.Axes[I] = Log.addAxis(Like);
  }
  Made.Index = &Pool.tuple(Indices);
  Made.Size = &Pool.tuple(Counts);
  return Made;
}

void Grid::enterBlocks(const Value *Blocks, const Value *Block, unsigned Rank) {
  const Level Outer =
      enter(Blocks, Rank, {Axis::Kind::Grid}, "blockIdx", "gridDim");
  const Level Inner =
      enter(Block, Rank, {Axis::Kind::Thread}, "threadIdx", "blockDim");
  Known = {Inner.Index, Outer.Index, Inner.Size,
           Outer.Size,  nullptr,     Inner.Axes};
}

void Grid::enterBlock(const Value *Block) {
  const Level Inner = enter(Block, 3, {Axis::Kind::Thread, {}, {}, true},
                            "threadIdx", "blockDim");
  Known = {Inner.Index, nullptr, Inner.Size, nullptr, nullptr, Inner.Axes};
}

void Grid::enterTeams(const Value *Teams) {
  const Level Outer =
      enter(itemAt(Teams, 0), 1, {Axis::Kind::Grid, {}, {}, true},
            "league rank", "league size");
  const bool IsChosen = Teams->Over == ThreadRole::OverTeam;
  const Level Inner =
      enter(itemAt(Teams, 1), 1, {Axis::Kind::Thread, {}, {}, true, IsChosen},
            "team rank", "team size");
  Known = {Inner.Index, Outer.Index, Inner.Size,
           Outer.Size,  nullptr,     Inner.Axes};
  Known.IsTeam = true;
  if (R.Tracing)
    Known.LaneAxis =
        enter(itemAt(Teams, 2), 1, {Axis::Kind::Lane}, "lane", "vector length")
            .Axes[0];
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
  case ShapeRole::GlobalIndex:
  case ShapeRole::GlobalSize: {
    if (!Known.BlockIndex)
      return &Pool.unknown();
    SmallVector<const Value *, 3> Items;
    for (unsigned I = 0; I < Known.BlockIndex->Rank; ++I) {
      const auto Of = [&](const Value *All) {
        return Pool.number(All, keyOf(Part::Item, I));
      };
      Items.push_back(Pool.of(Role == ShapeRole::GlobalSize
                                  ? Of(Known.GridSize) * Of(Known.BlockSize)
                                  : Of(Known.BlockIndex) * Of(Known.BlockSize) +
                                        Of(Known.ThreadIndex)));
    }
    return &Pool.tuple(Items);
  }
  default:
    return nullptr;
  }
}

} // namespace clang::tidy::gpu::indices
