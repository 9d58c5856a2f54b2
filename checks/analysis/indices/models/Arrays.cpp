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
  for (const Argument &Each : All.drop_front()) {
    const ShapeRole Given = roleOf(Each);

    if (Role == ShapeRole::BoxView &&
        (Given == ShapeRole::Point || Given == ShapeRole::Tuple))
      for (unsigned I = 0; I < BoxAxes; ++I)
        Indices.emplace_back(Boxed.itemOf(Each, I), Each.Node);
    else if (isCount(Each) && !Each.isDefault())
      Indices.emplace_back(number(Each), Each.Node);
    else if (isa<PackExpansionExpr>(Each.Node) || recordOf(Each.Type))
      break;
    else
      Indices.emplace_back(Term::lost(), Each.Node);
  }
  // With several dimensions, a subscript runs over all the elements.
  const bool IsFlat = C.named() && Indices.size() == 1 &&
                      C.named()->getOverloadedOperator() == OO_Subscript &&
                      rankOf(Array) != 1U;
  if (R.Running && !IsFlat && R.Addressed != C.Node)
    for (const auto [Dimension, Index] : llvm::enumerate(Indices))
      if (const auto Bounds = boundsOf(Array, Dimension))
        noteAccess(Array,
                   Indices.size() > 1 ? std::optional<unsigned>(Dimension)
                                      : std::nullopt,
                   Index.first, *Bounds, Index.second);

  const bool HoldsItems = Role == ShapeRole::Point ||
                          Role == ShapeRole::Tuple ||
                          Role == ShapeRole::FixedSize;
  if (!HoldsItems || Indices.size() != 1)
    return Operand();
  if (Array.At && !Array.Type.isConstQualified())
    M.forget(*Array.At);
  return Operand(C.Node->getType()->isIntegerType()
                     ? itemAt(Array.Held, Indices[0].first)
                     : nullptr);
}

const Value *Arrays::slice(const Call &C, ArrayRef<Argument> All) {
  Arguments Extents;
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
  }
  return makeArray(ShapeRole::View, Extents, C.NameLoc, true);
}

const Value *Arrays::sameShape(ArrayRef<Argument> All) {
  for (const Argument &Each : All)
    if (roleOf(Each) != ShapeRole::None ||
        (Each.Held &&
         (Each.Held->ElementSize != 0 || Each.Held->Role != ShapeRole::None)))
      return Each.Held;
  return nullptr;
}

} // namespace clang::tidy::gpu::indices
