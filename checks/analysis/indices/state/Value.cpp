#include "checks/analysis/indices/state/Value.h"

namespace clang::tidy::gpu::indices {

std::optional<Key> keyOfAxis(DeclarationName Name) {
  const IdentifierInfo *Word = Name.getAsIdentifierInfo();
  if (!Word || !llvm::is_contained({"x", "y", "z"}, Word->getName()))
    return std::nullopt;
  return keyOf(Part::Item, Word->getName().front() - 'x');
}

Key keyOf(const FieldDecl &Field) {
  return keyOfAxis(Field.getDeclName()).value_or(reinterpret_cast<Key>(&Field));
}

const FieldDecl *fieldOf(Key Which) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): keyOf made it from one.
  return Which > keyOf(Part::Pointee) ? reinterpret_cast<FieldDecl *>(Which)
                                      : nullptr;
}

Value &Values::unknown(bool IsUniform) {
  Value &Made = All.emplace_back();
  Made.Identity = &Made;
  Made.IsUniform = IsUniform;
  return Made;
}

Value &Values::copyOf(const Value *Original) {
  return Original ? All.emplace_back(*Original) : unknown();
}

const Value *Values::of(const Term &Number) {
  const auto Make = [&] {
    Value &Made = unknown();
    if (!Number.isLost())
      Made.Number = &Numbers.emplace_back(Number);
    return &Made;
  };
  const std::optional<int64_t> Constant = Number.constant();
  if (!Constant || *Constant < 0 || *Constant >= SharedConstants)
    return Make();
  const Value *&Shared = Constants[IsOnDevice][*Constant];
  return Shared ? Shared : Shared = Make();
}

Value &Values::swayedBy(Sway Indices) {
  Value &Made = unknown();
  Made.Sways = Indices;
  return Made;
}

const Value *Values::real(Sway Indices) {
  const Value *&Known = Reals[Indices];
  if (!Known)
    Known = &swayedBy(Indices);
  return Known;
}

Sway Values::swayOf(const Value *Of) const {
  if (!Of)
    return AnySway;
  return Of->Number ? Math.swayOf(*Of->Number) : Of->IsUniform ? 0 : Of->Sways;
}

void Values::clear() {
  All.clear();
  Numbers.clear();
  Constants = {};
  UnknownParts.shrink_and_clear();
  UnknownNumbers.shrink_and_clear();
}

Value &Values::tuple(ArrayRef<const Value *> Items) {
  Value &Made = unknown();
  if (Items.size() > MaxRank)
    return Made;
  Made.Role = ShapeRole::Tuple;
  Made.Rank = Items.size();
  for (const auto [Index, Item] : llvm::enumerate(Items))
    set(Made, keyOf(Part::Item, Index), Item);
  return Made;
}

Term Values::number(const Value *Of, bool IsNonNegative) {
  if (!Of)
    Of = &unknown();
  if (Of->Number)
    return *Of->Number;
  const auto [Entry, IsNew] = UnknownNumbers.try_emplace(Of->Identity);
  if (IsNew) {
    Entry->second = Math.symbol(
        Of->IsUniform ? Atom::Kind::Size : Atom::Kind::Data, IsNonNegative);
    Math[*Entry->second.atom()].Sways = Of->Sways;
    Math[*Entry->second.atom()].IsElement = Of->IsElement;
    if (const Value *Each = Of->Identity; Of->IsUniform && Each->PartOf.first) {
      SmallVector<Key, 4> &Way = Ways[*Entry->second.atom()];
      for (; Each->PartOf.first; Each = Each->PartOf.first)
        Way.push_back(Each->PartOf.second);
      Way.push_back(reinterpret_cast<Key>(Each));
      std::reverse(Way.begin(), Way.end());
    }
  }
  return Entry->second;
}

ArrayRef<Key> Values::wayTo(AtomId Size) const {
  const auto Found = Ways.find(Size);
  return Found == Ways.end() ? ArrayRef<Key>() : ArrayRef(Found->second);
}

const Value *Values::part(const Value *Whole, Key Which) {
  if (!Whole)
    return nullptr;
  for (const auto &[Each, Known] : Whole->Parts)
    if (Each == Which)
      return Known;
  const Value *&Unknown = UnknownParts[{Whole->Identity, Which}];
  if (!Unknown) {
    Value &Made = unknown(Whole->IsUniform);
    Made.Sways = Whole->Sways;
    Made.PartOf = {Whole->Identity, Which};
    Unknown = &Made;
  }
  return Unknown;
}

void Values::set(Value &Whole, Key Which, const Value *To) {
  llvm::erase_if(Whole.Parts,
                 [&](const auto &Entry) { return Entry.first == Which; });
  Whole.Parts.emplace_back(Which, To ? To : &unknown());
}

const Value *Values::choice(const Term &Condition, const Value *Then,
                            const Value *Else) {
  if (Then == Else)
    return Then;
  if (!Then || !Else)
    return &unknown();
  if (Then->Number || Else->Number)
    return of(Math.choice(Condition, number(Then), number(Else)));

  const bool IsOneObject = Then->Identity == Else->Identity;
  Value &Made = IsOneObject ? copyOf(Then) : unknown();
  if (Then->Role != Else->Role || Then->Rank != Else->Rank ||
      Then->ElementSize != Else->ElementSize)
    return &unknown();
  Made.Role = Then->Role;
  Made.Rank = Then->Rank;
  Made.ElementSize = Then->ElementSize;
  if (Then->Memory != Else->Memory && IsOneObject)
    return &unknown();
  for (const Value *Side : {Then, Else})
    for (const auto &Entry : Side->Parts)
      set(Made, Entry.first,
          choice(Condition, part(Then, Entry.first), part(Else, Entry.first)));
  return &Made;
}

} // namespace clang::tidy::gpu::indices
