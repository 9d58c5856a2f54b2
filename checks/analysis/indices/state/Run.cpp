#include "checks/analysis/indices/state/Run.h"

namespace clang::tidy::gpu::indices {

Term RunPart::number(const Argument &Of) {
  const Term Number = Pool.number(
      Of.Held,
      Of.Type->isUnsignedIntegerType() && !Of.Type->isBooleanType() &&
          Of.Node &&
          Of.Node->IgnoreParenCasts()->getType()->isUnsignedIntegerType());
  if (const auto Symbol = Number.atom(); Symbol && Of.Node)
    R.Spellings.try_emplace(*Symbol, Of.Node);
  return Number;
}

Term RunPart::truthOf(const Argument &Of) {
  const Term Number = Pool.number(Of.Held);
  if (Of.Type->isBooleanType() || Math.isNonNegative(Number))
    return Number - 1;
  return negated(Math.isZero(Number));
}

/// Stands in for 2^64, which would overflow the prover's coefficients.
static constexpr unsigned MaxModulusBits = 40;

Term RunPart::wrapped(const Term &Number, QualType Type) {
  if (Math.isNonNegative(Number) || Type->isSignedIntegerOrEnumerationType())
    return Number;
  if (!Number.constant() && !Math.mentions(Number, Atom::Kind::Index) &&
      !Math.mentions(Number, Atom::Kind::Data)) {
    // Sizes are taken to be ones that do not wrap.
    if (!Type->isDependentType())
      M.assume(Number);
    return Number;
  }
  if (Type->isDependentType())
    return Math.choice(Number, Number, Pool.number(nullptr));
  const unsigned Bits = std::min(U.Context.getIntWidth(Type), MaxModulusBits);
  return Math.choice(Number, Number, Number + (int64_t{1} << Bits));
}

ShapeRole RunPart::roleOf(QualType Type) { return U.Name.ofType(Type).Shape; }

ShapeRole RunPart::roleOf(const Argument &Of) {
  if (recordOf(Of.Type))
    return roleOf(Of.Type);
  return Of.Held ? Of.Held->Role : ShapeRole::None;
}

bool RunPart::isCount(const Argument &Of) const {
  if (Of.Type->isDependentType())
    return Of.Held && Of.Held->Number;
  return Of.Type->isIntegerType() && !Of.Type->isBooleanType();
}

const Value *RunPart::itemAt(const Value *Tuple, const Term &Index) {
  if (const auto Known = Index.constant())
    return *Known >= 0 && *Known < MaxRank
               ? Pool.part(Tuple, keyOf(Part::Item, *Known))
               : nullptr;
  if (!Tuple || Tuple->Role != ShapeRole::Tuple || Tuple->Rank == 0)
    return nullptr;
  Term Item = Pool.number(Tuple, keyOf(Part::Item, Tuple->Rank - 1));
  for (unsigned I = Tuple->Rank - 1; I-- > 0;)
    Item =
        Math.choice(I - Index, Pool.number(Tuple, keyOf(Part::Item, I)), Item);
  return Pool.of(Item);
}

Term RunPart::indexIn(const Interval &Range, StringRef Name) {
  const Term Index =
      Math.symbol(Atom::Kind::Index, Math.isNonNegative(Range.Begin));
  Atom &Made = Math[*Index.atom()];
  Made.Name = Name;
  Made.Least = Range.Begin;
  Made.Greatest = Range.End - 1;

  M.assume(Index - Range.Begin);
  M.assume(Range.End - 1 - Index);
  return Index;
}

void RunPart::noteAccess(const Argument &Array,
                         std::optional<unsigned> Dimension, const Term &Index,
                         const Interval &Bounds, const Expr *Written) {
  // An empty array is a placeholder, or a dimension that is projected away.
  const bool IsPlaceholder =
      Bounds.Begin == Bounds.End && !(Array.Held && R.SizedByLaunch.isValid() &&
                                      Array.Held->Origin == R.SizedByLaunch);
  if (!R.Running || R.IsSurvey || !M.Now.IsLive || IsPlaceholder ||
      Math.mentions(Index, Atom::Kind::Data) ||
      (Math.holdsWithinBounds(Index - Bounds.Begin) &&
       Math.holdsWithinBounds(Bounds.End - 1 - Index)))
    return;
  R.Accesses.push_back({Array.Node, Written, Dimension, Index, Bounds,
                        Array.Held ? Array.Held->Origin : SourceLocation(),
                        M.Now.Path, R.Current, R.Running});
}

} // namespace clang::tidy::gpu::indices
