#include "checks/analysis/indices/state/Regions.h"
#include "llvm/ADT/bit.h"

namespace clang::tidy::gpu::indices {

const Region *Regions::whole(const void *Root, Region::Kind Is) {
  Region &Made = copyOf({Root, Is});
  if (!Root)
    Made.Root = &Made;
  return &Made;
}

const Region *Regions::behind(const Value *Handle) {
  if (!Handle || Handle->Memory)
    return Handle ? Handle->Memory : nullptr;
  // What the host hands to a kernel cannot lead into a thread or a block.
  return Handle->IsUniform && !Handle->Target && !Handle->Number
             ? whole(Handle->Identity, Region::Kind::Global)
             : nullptr;
}

const Region *Regions::ownedBy(const Argument &Owner) {
  if (!Owner.Held || !Owner.At || !Owner.Held->IsUniform)
    return nullptr;
  const Region *&Known = R.Owned[{Owner.Held->Identity, *Owner.At}];
  if (!Known)
    Known = whole(nullptr, Region::Kind::Global);
  return Known;
}

const Region *Regions::inside(const Argument &Array) {
  if (Array.Element || !R.Tracing)
    return Array.Element;
  if (Array.Held && Array.Held->IsUniform)
    return whole(Array.Held->Identity, Region::Kind::Captured);
  return Array.At ? whole(nullptr, Region::Kind::Private) : nullptr;
}

const Region *Regions::carved(const Value &Space) {
  if (!Space.Memory)
    return nullptr;
  // Each turn of a loop gets the next piece.
  SmallVector<Term, 0> Owners = Space.Memory->Indices;
  for (const Scope *Each = R.Within; Each; Each = Each->Outer)
    Owners.push_back(Each->Taken);
  return at(whole(nullptr, Region::Kind::Block), Owners);
}

const Region *Regions::at(const Region *Array, ArrayRef<Term> Indices) {
  if (!Array || !R.Tracing || Array->Indices.size() + Indices.size() > MaxRank)
    return nullptr;
  Region &Made = copyOf(*Array);
  if (std::exchange(Made.IsAddress, false)) {
    if (Indices.size() == 1 && Indices[0] == 0)
      return &Made;
    Made.Form.push_back(0);
  }
  Made.Indices.reserve(Made.Indices.size() + Indices.size());
  for (const Term &Index : Indices) {
    if (Made.Open == 0) {
      Made.Indices.push_back(Index);
      continue;
    }
    Made.Indices[llvm::countr_zero(Made.Open)].addMultiple(Index, 1);
    Made.Open &= Made.Open - 1;
  }
  return &Made;
}

const Region *Regions::inRow(const Region *Pointer, const Term &Index) {
  const Region *Element = at(Pointer, Index);
  if (!Element || Pointer->IsAddress || Element->Open ||
      (Pointer->Open && Pointer->Open != 1U << (Pointer->Indices.size() - 1)))
    return Element;
  R.Memories.back().IsInRow = true;
  return Element;
}

const Region *Regions::sliced(const Region *Array,
                              ArrayRef<std::pair<Term, bool>> Selections) {
  if (!Array || Array->Indices.size() + Selections.size() > MaxRank)
    return nullptr;
  Region &Made = copyOf(*Array);
  if (std::exchange(Made.IsAddress, false))
    Made.Form.push_back(0);
  uint32_t Left = std::exchange(Made.Open, 0);
  for (const auto &[Begin, Stays] : Selections) {
    const size_t Position =
        Left ? llvm::countr_zero(Left) : Made.Indices.size();
    if (!Left)
      Made.Indices.emplace_back();
    Left &= Left - 1;
    Made.Indices[Position].addMultiple(Begin, 1);
    Made.Open |= uint32_t{Stays} << Position;
  }
  Made.Open |= Left;
  return &Made;
}

const Region *Regions::advanced(const Region *Pointer, const Term &By) {
  return sliced(Pointer, {{By, true}});
}

const Region *Regions::reshaped(const Region *Memory, ArrayRef<Term> Form) {
  if (!Memory)
    return nullptr;
  Region &Made = copyOf(*Memory);
  Made.Open = 0;
  Made.IsAddress = false;
  Made.Form.push_back(static_cast<int64_t>(Made.Indices.size()));
  llvm::append_range(Made.Form, Form);
  return &Made;
}

const Region *Regions::field(const Region *Object, Key Which) {
  if (!Object)
    return nullptr;
  Region &Made = copyOf(*Object);
  Made.Fields.push_back(Which + 1);
  return &Made;
}

const Region *Regions::addressOf(const Region *Element) {
  if (!Element)
    return nullptr;
  Region &Made = copyOf(*Element);
  if (Element->IsInRow)
    Made.Open = 1U << (Made.Indices.size() - 1);
  else
    Made.IsAddress = true;
  return &Made;
}

const Region *Regions::through(const Region *Element) {
  if (!Element || Element->Is == Region::Kind::Block ||
      Element->Is == Region::Kind::Private)
    return nullptr;
  Region &Made = copyOf(*Element);
  Made.Is = Region::Kind::Global;
  Made.Fields.push_back(0);
  return &Made;
}

const Value *Regions::leadingTo(const Region *Memory, const Value *Handle) {
  if (!Memory)
    return Handle;
  Value &Made = Pool.copyOf(Handle);
  Made.Memory = Memory;
  return &Made;
}

Sway Regions::swayOf(const Region &Element) {
  if (Element.Is == Region::Kind::Private)
    return AnySway;
  Sway All = 0;
  for (const Term &Index : Element.Indices)
    All |= Math.swayOf(Index);
  if (Element.Is != Region::Kind::Block || !R.Tracing)
    return All;
  // It differs from block to block, and changes as the block's loops go on.
  for (const Axis &Each : R.Tracing->Axes)
    if (Each.Is == Axis::Kind::Grid)
      All |= Math.swayOf(Each.Index);
  for (const Scope *Each = R.Within; Each; Each = Each->Outer)
    if (!Each->IsSpread)
      All |= Math.swayOf(Each->Index);
  return All;
}

} // namespace clang::tidy::gpu::indices
