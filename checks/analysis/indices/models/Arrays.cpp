#include "checks/analysis/indices/models/Arrays.h"

namespace clang::tidy::gpu::indices {

static SmallVector<TemplateArgument, 4> templateArgumentsOf(QualType Type) {
  const QualType Canonical = Type.getNonReferenceType().getCanonicalType();
  if (const auto *Open = dyn_cast<TemplateSpecializationType>(Canonical))
    return SmallVector<TemplateArgument, 4>(Open->template_arguments());
  if (const auto *Made = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
          Canonical->getAsCXXRecordDecl()))
    return SmallVector<TemplateArgument, 4>(Made->getTemplateArgs().asArray());
  return {};
}

/// Of a view whose element type is written as in `double **[3]`: an entry for
/// each dimension, which is empty for one that is sized at run time.
static SmallVector<std::optional<int64_t>, 4>
spelledExtents(QualType View, const ASTContext &Context) {
  SmallVector<std::optional<int64_t>, 4> Extents;
  const auto Given = templateArgumentsOf(View);
  if (Given.empty() || Given[0].getKind() != TemplateArgument::Type)
    return Extents;
  QualType Data = Given[0].getAsType();
  while (const ArrayType *Array = Context.getAsArrayType(Data)) {
    const auto *Fixed = dyn_cast<ConstantArrayType>(Array);
    Extents.push_back(Fixed ? std::optional(Fixed->getSExtSize())
                            : std::nullopt);
    Data = Array->getElementType();
  }
  for (; Data->isPointerType(); Data = Data->getPointeeType())
    Extents.insert(Extents.begin(), std::nullopt);
  return Extents;
}

static SmallVector<int64_t, 6> templateIntegersOf(QualType Type) {
  SmallVector<int64_t, 6> Integers;
  for (const TemplateArgument &Each : templateArgumentsOf(Type)) {
    if (Each.getKind() == TemplateArgument::Expression)
      return {};
    if (Each.getKind() != TemplateArgument::Integral)
      continue;
    const std::optional<int64_t> Number = Each.getAsIntegral().tryExtValue();
    if (!Number || !llvm::isInt<32>(*Number))
      return {};
    Integers.push_back(*Number);
  }
  return Integers;
}

std::optional<unsigned> Arrays::rankOf(const Argument &Array) {
  switch (roleOf(Array)) {
  case ShapeRole::Vector:
  case ShapeRole::FixedSize:
    return 1;
  case ShapeRole::View:
    if (const size_t Rank = spelledExtents(Array.Type, U.Context).size())
      return Rank;
    [[fallthrough]];
  case ShapeRole::LayoutView:
    if (Array.Held && Array.Held->Rank > 0)
      return Array.Held->Rank;
    [[fallthrough]];
  default:
    return std::nullopt;
  }
}

std::optional<Interval> Arrays::boundsOf(const Argument &Array,
                                         unsigned Dimension) {
  if (Dimension >= MaxRank)
    return std::nullopt;
  const auto Stored = [&]() -> std::optional<Interval> {
    return Interval{0,
                    Pool.number(Array.Held, keyOf(Part::End, Dimension), true)};
  };
  switch (const ShapeRole Role = roleOf(Array)) {
  case ShapeRole::View:
    if (const auto Spelled = spelledExtents(Array.Type, U.Context);
        Dimension < Spelled.size() && Spelled[Dimension])
      return Interval{0, *Spelled[Dimension]};
    return Stored();
  case ShapeRole::Vector:
    return Stored();
  case ShapeRole::LayoutView:
    return Array.Held && Array.Held->Role == Role ? Stored() : std::nullopt;
  case ShapeRole::FixedSize:
    if (const auto Size = templateIntegersOf(Array.Type); Size.size() == 1)
      return Interval{0, Size[0]};
    return std::nullopt;
  case ShapeRole::FixedBounds:
    if (const auto Ends = templateIntegersOf(Array.Type);
        2 * Dimension + 1 < Ends.size())
      return Interval{Ends[2 * Dimension], Ends[2 * Dimension + 1] + 1};
    return std::nullopt;
  case ShapeRole::BoxView:
    if (Dimension < BoxAxes)
      return Boxed.sideOf(Array, Dimension);
    return Interval{0, Pool.number(Array.Held, keyOf(Part::Components), true)};
  default:
    return std::nullopt;
  }
}

const Value *Arrays::makeArray(ShapeRole Role, ArrayRef<Argument> Extents,
                               SourceLocation Loc, bool IsBorrowed) {
  Extents = withoutDefaults(Extents);
  SmallVector<Term, 4> Ends;
  if (Extents.size() == 1 && roleOf(Extents[0]) == ShapeRole::Tuple &&
      Extents[0].Held)
    for (unsigned I = 0; I < Extents[0].Held->Rank; ++I)
      Ends.push_back(Boxed.itemOf(Extents[0], I));
  else if (llvm::all_of(Extents, [&](const Argument &Each) {
             return isCount(Each) ||
                    (Role == ShapeRole::View && Each.Type->isDependentType() &&
                     !isa<PackExpansionExpr>(Each.Node));
           }))
    for (const Argument &Each : Extents)
      Ends.push_back(number(Each));
  if (Ends.empty() || Ends.size() > MaxRank)
    return nullptr;
  Value &Made = Pool.unknown();
  Made.Role = Role;
  Made.Rank = Ends.size();
  Made.IsBorrowed = IsBorrowed;
  Made.Origin = Loc;
  for (const auto [Dimension, End] : llvm::enumerate(Ends))
    Pool.set(Made, keyOf(Part::End, Dimension), End);
  return &Made;
}

const Value *Arrays::makeView(ShapeRole Role, ArrayRef<Argument> Given,
                              SourceLocation Loc) {
  const Argument &From = Given[0];
  const bool IsBorrowed =
      From.Type->isPointerType() && !From.Type->getPointeeType()->isCharType();
  const Value *Made = makeArray(Role, Given.drop_front(), Loc, IsBorrowed);
  if (From.Held && From.Held->Over == ThreadRole::Scratch)
    return Memory.leadingTo(Memory.carved(*From.Held), Made);
  if (!IsBorrowed || !Made)
    return Made;
  SmallVector<Term, 4> Extents;
  for (unsigned I = 0; I < Made->Rank; ++I)
    Extents.push_back(Pool.number(Made, keyOf(Part::End, I)));
  return Memory.leadingTo(Memory.reshaped(Memory.behind(From.Held), Extents),
                          Made);
}

const Region *Arrays::elementsOf(const Argument &Array) {
  switch (roleOf(Array)) {
  case ShapeRole::Vector:
    return Memory.ownedBy(Array);
  case ShapeRole::FixedSize:
  case ShapeRole::FixedBounds:
  case ShapeRole::Point:
  case ShapeRole::Tuple:
    return Memory.inside(Array);
  default:
    if (Array.Held && Array.Held->IsUniform &&
        U.Name.ofType(Array.Type).Thread == ThreadRole::Shared)
      return Memory.whole(Array.Held->Identity, Region::Kind::Block);
    return Memory.behind(Array.Held);
  }
}

std::optional<Operand> Arrays::accessElement(const Call &C,
                                             ArrayRef<Argument> All) {
  const Argument &Array = All[0];
  const ShapeRole Role = roleOf(Array);
  if (Role == ShapeRole::None)
    return std::nullopt;
  if (Role == ShapeRole::BoxData)
    return All.size() == 2 && roleOf(All[1]) == ShapeRole::BoxIterator
               ? Array.Held
               : nullptr;

  SmallVector<std::pair<Term, const Expr *>, 4> Indices;
  bool IsWhole = true;
  for (const Argument &Each : All.drop_front()) {
    const ShapeRole Given = roleOf(Each);

    if (Role == ShapeRole::BoxView &&
        (Given == ShapeRole::Point || Given == ShapeRole::Tuple))
      for (unsigned I = 0; I < BoxAxes; ++I)
        Indices.emplace_back(Boxed.itemOf(Each, I), Each.Node);
    else if (Role == ShapeRole::Buffer && Given == ShapeRole::Tuple &&
             Each.Held && Each.Held->Rank > 0)
      for (unsigned I = 0; I < Each.Held->Rank; ++I)
        Indices.emplace_back(Boxed.itemOf(Each, I), Each.Node);
    else if (isCount(Each) && !Each.isDefault())
      Indices.emplace_back(number(Each), Each.Node);
    else if (isa<PackExpansionExpr>(Each.Node) || recordOf(Each.Type)) {
      IsWhole = false;
      break;
    } else
      Indices.emplace_back(Term::lost(), Each.Node);
  }
  // With several dimensions, a subscript runs over all the elements.
  const bool IsFlat = C.named() && Indices.size() == 1 &&
                      C.named()->getOverloadedOperator() == OO_Subscript &&
                      Role != ShapeRole::Buffer && rankOf(Array) != 1U;
  if (R.Running && !IsFlat && R.Addressed != C.Node)
    for (const auto [Dimension, Index] : llvm::enumerate(Indices))
      if (const auto Bounds = boundsOf(Array, Dimension))
        noteAccess(Array,
                   Indices.size() > 1 ? std::optional<unsigned>(Dimension)
                                      : std::nullopt,
                   Index.first, *Bounds, Index.second);

  // One subscript of several, as in `tile[y][x]`.
  if (R.Tracing && Role == ShapeRole::Buffer && Indices.size() == 1 &&
      roleOf(C.Node->getType()) == Role)
    return Memory.leadingTo(
        Memory.sliced(elementsOf(Array), {{Indices[0].first, false}}));
  // A view that gives a proxy in place of a reference may be atomic, and so may
  // one whose traits are open.
  Operand Result;
  if (R.Tracing && IsWhole && !IsFlat &&
      (C.Node->isTypeDependent()
           ? recordOf(Array.Type) && templateArgumentsOf(Array.Type).size() < 3
           : C.Node->isGLValue() || C.Node->getType()->isScalarType())) {
    SmallVector<Term, 4> Terms(llvm::make_first_range(Indices));
    if (Role == ShapeRole::BoxView && Terms.size() == BoxAxes)
      Terms.emplace_back(0);
    Result.Element = Memory.at(elementsOf(Array), Terms);
  }
  const bool HoldsItems = Role == ShapeRole::Point ||
                          Role == ShapeRole::Tuple ||
                          Role == ShapeRole::FixedSize;
  if (!HoldsItems || Indices.size() != 1)
    return Result;
  const Use Used = U.useOf({C.Node, R.Current->Of});
  const bool IsOnlyRead = Array.Type.isConstQualified() ||
                          (Used.How == Use::Kind::Read && !Used.ByAddress);
  if (Array.At && !IsOnlyRead)
    M.forget(*Array.At);
  if (C.Node->getType()->isIntegerType())
    Result.Held = itemAt(Array.Held, Indices[0].first);
  if (Result.Held && Result.Element && !Result.Element->isShared())
    Result.Element = IsOnlyRead ? nullptr : Result.Element;
  return Result;
}

const Value *Arrays::slice(const Call &C, ArrayRef<Argument> All) {
  Arguments Extents;
  SmallVector<std::pair<Term, bool>, 4> Selections;
  for (const auto [Dimension, Each] : llvm::enumerate(All.drop_front())) {
    const std::optional<Interval> Bounds = boundsOf(All[0], Dimension);
    if (!Bounds)
      return nullptr;
    const ShapeRole Role = roleOf(Each);
    if (isCount(Each))
      noteAccess(All[0], Dimension, number(Each), *Bounds, Each.Node);
    else if (Role == ShapeRole::Whole || Role == ShapeRole::Tuple)
      Extents.push_back(
          {nullptr, U.Context.IntTy, std::nullopt,
           Pool.of(Role == ShapeRole::Whole
                       ? Bounds->End
                       : Boxed.itemOf(Each, 1) - Boxed.itemOf(Each, 0))});
    else
      return nullptr;
    Selections.emplace_back(
        Role == ShapeRole::Whole ? 0 : Boxed.itemOf(Each, 0), !isCount(Each));
  }
  return Memory.leadingTo(Memory.sliced(elementsOf(All[0]), Selections),
                          makeArray(ShapeRole::View, Extents, C.NameLoc, true));
}

const Value *Arrays::sameShape(const Call &C, ArrayRef<Argument> All) {
  const CallRule *Rule = U.Name.of(C.named()).Rule;
  for (const Argument &Each : All)
    if (roleOf(Each) != ShapeRole::None ||
        (Each.Held &&
         (Each.Held->ElementSize != 0 || Each.Held->Role != ShapeRole::None))) {
      if (Each.Held && Rule && Rule->Mirrors != CallRule::Mirror::None)
        return Memory.leadingTo(Memory.whole(nullptr, Region::Kind::Global),
                                Each.Held);
      // As `arrays[box]` picks one of many that are alike.
      if (Each.Held && isa<CXXOperatorCallExpr>(C.Node) && All.size() == 2 &&
          isCount(All[1]))
        return Memory.leadingTo(
            Memory.sliced(Memory.behind(Each.Held), {{number(All[1]), false}}),
            Each.Held);
      return Each.Held;
    }
  return nullptr;
}

} // namespace clang::tidy::gpu::indices
