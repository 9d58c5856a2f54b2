#include "checks/analysis/indices/models/Boxes.h"
#include "checks/analysis/indices/state/Regions.h"

namespace clang::tidy::gpu::indices {

unsigned Boxes::boxRank(const Argument &Of) {
  const Description *Library = U.Name.ofType(Of.Type).Library;
  if (BoxRank || !Library || !Of.Node)
    return BoxRank.value_or(BoxAxes);
  const MacroValue Rank =
      U.Branches.parsedValueOf(Library->Shapes.BoxRank, Of.Node->getBeginLoc());
  return BoxRank.emplace(
      std::clamp<int64_t>(Rank.Number.value_or(BoxAxes), 1, BoxAxes));
}

Interval Boxes::sideOf(const Argument &Box, unsigned Dimension) {
  if (Dimension >= boxRank(Box))
    return {0, 1};
  const auto Corner = [&](Part Which, StringRef Name) {
    const Term Number = Pool.number(Box.Held, keyOf(Which, Dimension));
    // A box of a set, or one that is handed in, is taken to be a whole one.
    if (const auto Id = Number.atom();
        Id && Math[*Id].Name.empty() && roleOf(Box) == ShapeRole::Box &&
        !(Box.Node && isa_and_nonnull<ParmVarDecl>(variableOf(Box.Node)) &&
          !R.Current->Caller))
      R.MayBeThin.insert(*Id);
    if (const auto Id = Number.atom();
        Id && !R.Spellings.contains(*Id) && Math[*Id].Name.empty())
      Math[*Id].Name = (Name + "." + Twine("xyz"[Dimension])).str();
    return Number;
  };
  return {Corner(Part::Begin, "lo"), Corner(Part::Last, "hi") + 1};
}

/// One number stands for the same in all dimensions.
Term Boxes::itemOf(const Argument &Point, unsigned Dimension) {
  if (isCount(Point))
    return number(Point);
  if (roleOf(Point) == ShapeRole::Point && Dimension >= boxRank(Point))
    return 0;
  return Pool.number(Point.Held, keyOf(Part::Item, Dimension));
}

Value &Boxes::grown(const Argument &Box,
                    llvm::function_ref<Term(unsigned)> By) {
  Value &Made = Pool.unknown();
  Made.Role = ShapeRole::Box;
  for (unsigned I = 0; I < boxRank(Box); ++I) {
    const Interval Side = sideOf(Box, I);
    Pool.set(Made, keyOf(Part::Begin, I), Side.Begin - By(I));
    Pool.set(Made, keyOf(Part::Last, I), Side.End - 1 + By(I));
  }
  return Made;
}

static Term noGrowth(unsigned) { return 0; }

/// The boxes that a slice is cut into are as thin as it is. Null if \p Whole is
/// seen to be none.
const Value *Boxes::thinPartsOf(const Argument &Whole) {
  Value &Parts = Pool.unknown();
  bool MayBeSlice = false;
  for (unsigned I = 0; I < boxRank(Whole); ++I) {
    const Interval Side = sideOf(Whole, I);
    if (Side.End - Side.Begin != 1 && !Side.Begin.atom())
      continue;
    MayBeSlice = true;
    for (const Part Corner : {Part::Begin, Part::Last})
      R.MayBeThin.insert(*Pool.number(&Parts, keyOf(Corner, I)).atom());
  }
  return MayBeSlice ? &Parts : nullptr;
}

const Value *Boxes::makeBoxShape(ShapeRole Role, ArrayRef<Argument> Given,
                                 SourceLocation Loc) {
  const Argument &First = Given[0];
  const ShapeRole From = roleOf(First);
  const auto IsSize = [&](size_t I) {
    return I < Given.size() &&
           (isCount(Given[I]) || roleOf(Given[I]) == ShapeRole::Point);
  };
  if (Role == ShapeRole::Point)
    return Given.size() == 1 && isCount(First)
               ? Spans.makeTuple(Arguments(BoxAxes, First))
               : Spans.makeTuple(Given);
  if (Role == ShapeRole::BoxIterator)
    return From == ShapeRole::BoxData || From == ShapeRole::Boxes ? First.Held
                                                                  : nullptr;
  if (Role == ShapeRole::Box && From == ShapeRole::BoxView)
    return &grown(First, noGrowth);
  if (Role == ShapeRole::Box && From == ShapeRole::Point && IsSize(1)) {
    Value &Made = Pool.unknown();
    Made.Role = Role;
    for (unsigned I = 0; I < boxRank(First); ++I) {
      Pool.set(Made, keyOf(Part::Begin, I), itemOf(First, I));
      Pool.set(Made, keyOf(Part::Last, I), itemOf(Given[1], I));
    }
    return &Made;
  }
  if (Role == ShapeRole::Boxes && From == ShapeRole::Box)
    return thinPartsOf(First);
  // One box and its components; or boxes, their owners, components and ghosts.
  const bool IsOne = From == ShapeRole::Box;
  if (Role != ShapeRole::BoxData ||
      (!IsOne && (From != ShapeRole::Boxes || !IsSize(2) || !IsSize(3))))
    return nullptr;
  Value &Made = grown(First, noGrowth);
  Made.Role = Role;
  Made.Origin = Loc;
  Pool.set(Made, keyOf(Part::Components),
           !IsOne      ? number(Given[2])
           : IsSize(1) ? number(Given[1])
                       : 1);
  for (unsigned I = 0; I < boxRank(First); ++I)
    Pool.set(Made, keyOf(Part::Ghosts, I), IsOne ? 0 : itemOf(Given[3], I));
  return &Made;
}

std::optional<Operand> Boxes::callOnBox(ShapeRole Role, const Call &C,
                                        ArrayRef<Argument> All) {
  const Argument &Box = All[0];
  const bool IsPlain = roleOf(Box) == ShapeRole::Box;
  const Argument *Detail =
      All.size() > 1 && !All[1].isDefault() ? &All[1] : nullptr;
  const auto Ghosts = [&](unsigned I) {
    const Term Width = Pool.number(Box.Held, keyOf(Part::Ghosts, I), true);
    if (const auto Id = Width.atom();
        Id && !R.Spellings.contains(*Id) && Math[*Id].Name.empty())
      Math[*Id].Name = std::string("ghosts.") + "xyz"[I];
    return Width;
  };
  const auto PerAxis = [&](llvm::function_ref<Term(unsigned)> Item) {
    SmallVector<const Value *, BoxAxes> Items;
    for (unsigned I = 0; I < BoxAxes; ++I)
      Items.push_back(Pool.of(Item(I)));
    const Value *Whole = &Pool.tuple(Items);
    return All.size() > 1 ? itemAt(Whole, number(All[1])) : Whole;
  };
  // As a method, these change the box itself.
  const auto Changed = [&](const Value &New) -> Operand {
    if (!IsPlain || !C.Object || !Box.At)
      return &New;
    M.write(*Box.At, &New);
    return *Box.At;
  };

  switch (Role) {
  case ShapeRole::Sum:
  case ShapeRole::Difference:
  case ShapeRole::UnitVector: {
    if (roleOf(C.Node->getType()) != ShapeRole::Point ||
        All.size() != (Role == ShapeRole::UnitVector ? 1 : 2))
      return std::nullopt;
    SmallVector<const Value *, BoxAxes> Items;
    for (unsigned I = 0; I < BoxAxes; ++I)
      Items.push_back(Pool.of(
          Role == ShapeRole::UnitVector
              ? Math.choice(Math.isZero(number(Box) - I), 1, 0)
              : itemOf(Box, I) +
                    itemOf(All[1], I) * (Role == ShapeRole::Sum ? 1 : -1)));
    return &Pool.tuple(Items);
  }
  case ShapeRole::Lower:
    return PerAxis([&](unsigned I) { return sideOf(Box, I).Begin; });
  case ShapeRole::Upper:
    return PerAxis([&](unsigned I) { return sideOf(Box, I).End - 1; });
  case ShapeRole::Length:
    return PerAxis(
        [&](unsigned I) { return sideOf(Box, I).End - sideOf(Box, I).Begin; });
  case ShapeRole::Ghosts:
    return PerAxis(Ghosts);
  case ShapeRole::Components:
    return Pool.part(Box.Held, keyOf(Part::Components));
  case ShapeRole::Grow:
    if (!IsPlain || !Detail)
      return std::nullopt;
    return Changed(grown(Box, [&](unsigned I) {
      return All.size() == 2 ? itemOf(*Detail, I)
                             : Math.choice(Math.isZero(number(*Detail) - I),
                                           number(All[2]), 0);
    }));
  case ShapeRole::Recentre: {
    Value &Made = grown(Box, noGrowth);
    for (unsigned I = 0; I < BoxAxes; ++I)
      Pool.set(Made, keyOf(Part::Last, I), &Pool.unknown());
    return Changed(Made);
  }
  case ShapeRole::ValidBox:
    return Detail ? nullptr : &grown(Box, noGrowth);
  case ShapeRole::GrownBox:
    return &grown(Box, [&](unsigned I) {
      return Detail ? itemOf(*Detail, I) : Ghosts(I);
    });
  case ShapeRole::ViewOfBox: {
    // A number picks some other box, or the first component.
    if (Detail && roleOf(*Detail) != ShapeRole::BoxIterator)
      return Operand();
    Value &Made = grown(Box, Ghosts);
    Made.Role = ShapeRole::BoxView;
    Made.Origin = Box.Held ? Box.Held->Origin : SourceLocation();
    if (All.size() <= 2) {
      Pool.set(Made, keyOf(Part::Components),
               Pool.part(Box.Held, keyOf(Part::Components)));
      Made.Memory = Regions(R).ownedBy(Box);
    }
    return &Made;
  }
  default:
    return std::nullopt;
  }
}

} // namespace clang::tidy::gpu::indices
