#include "checks/analysis/indices/models/Ranges.h"

namespace clang::tidy::gpu::indices {

const Value *Ranges::makeRange(ArrayRef<Argument> Given) {
  const auto IsCorner = [](const Argument &Each) {
    return Each.Held && Each.Held->Role == ShapeRole::Tuple;
  };
  Given = withoutDefaults(Given);
  // An execution space or a team may come first, and a tile size last.
  if ((Given.size() > 1 && recordOf(Given[0].Type) &&
       roleOf(Given[0]) == ShapeRole::None) ||
      (Given.size() == 3 && !isCount(Given[0]) && isCount(Given[1]) &&
       isCount(Given[2])))
    Given = Given.drop_front();
  SmallVector<Interval, 3> Sides;
  if (Given.size() == 1 && isCount(Given[0]))
    Sides.push_back({0, number(Given[0])});
  else if (Given.size() > 1 && isCount(Given[0]) &&
           (isCount(Given[1]) || Given[1].Type->isDependentType()))
    Sides.push_back({number(Given[0]), number(Given[1])});
  else if (Given.size() > 1 && IsCorner(Given[0]) && IsCorner(Given[1]) &&
           Given[0].Held->Rank == Given[1].Held->Rank)
    for (unsigned I = 0; I < Given[0].Held->Rank; ++I)
      Sides.push_back({Pool.number(Given[0].Held, keyOf(Part::Item, I)),
                       Pool.number(Given[1].Held, keyOf(Part::Item, I))});
  return rangeOf(Sides);
}

const Value *Ranges::makeBlocks(ShapeRole Role, const Value *Outer,
                                const Value *Inner) {
  if (Role == ShapeRole::WorkItems) {
    SmallVector<const Value *, 3> Counts;
    for (unsigned I = 0; Outer && I < Outer->Rank; ++I)
      Counts.push_back(Pool.of(
          Math.floorQuotient(Pool.number(Outer, keyOf(Part::Item, I)),
                             Pool.number(Inner, keyOf(Part::Item, I)))));
    Outer = &Pool.tuple(Counts);
  }
  Value &Made = Pool.tuple({Outer, Inner});
  Made.Role = Role;
  return &Made;
}

const Value *Ranges::rangeOf(ArrayRef<Interval> Sides) {
  if (Sides.empty() || Sides.size() > MaxRank)
    return nullptr;
  Value &Made = Pool.unknown();
  Made.Role = ShapeRole::Range;
  Made.Rank = Sides.size();
  for (const auto [Dimension, Side] : llvm::enumerate(Sides)) {
    Pool.set(Made, keyOf(Part::Begin, Dimension), Side.Begin);
    Pool.set(Made, keyOf(Part::End, Dimension), Side.End);
  }
  return &Made;
}

SmallVector<Interval, 4> Ranges::sidesOf(const Value *Range) {
  SmallVector<Interval, 4> Sides;
  if (Range && Range->Role == ShapeRole::Range)
    for (unsigned I = 0; I < Range->Rank; ++I)
      Sides.push_back({Pool.number(Range, keyOf(Part::Begin, I)),
                       Pool.number(Range, keyOf(Part::End, I))});
  return Sides;
}

const Value *Ranges::makeTuple(ArrayRef<Argument> Given) {
  SmallVector<const Value *, 4> Items;
  SmallVector<Interval, 4> Sides;
  for (const Argument &Each : Given) {
    if (isCount(Each))
      Items.push_back(Pool.of(number(Each)));
    else if (const auto Own = sidesOf(Each.Held); Own.size() == 1)
      Sides.push_back(Own[0]);
  }
  if (Sides.size() == Given.size())
    return rangeOf(Sides);
  return Items.size() == Given.size() ? &Pool.tuple(Items) : nullptr;
}

} // namespace clang::tidy::gpu::indices
