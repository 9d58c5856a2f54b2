#include "checks/analysis/indices/state/Pointers.h"
#include "checks/analysis/indices/state/Regions.h"

namespace clang::tidy::gpu::indices {

int64_t bytesIn(QualType Type, const ASTContext &Context) {
  if (Type.isNull() || Type->isDependentType() || Type->isFunctionType() ||
      Type->isUndeducedType())
    return 0;
  if (Type->isVoidType())
    return 1;
  if (const auto *Record = Context.getBaseElementType(Type)->getAsRecordDecl();
      Record && Record->isInvalidDecl())
    return 0;
  return !Type->isIncompleteType() && Type->isConstantSizeType()
             ? Context.getTypeSizeInChars(Type).getQuantity()
             : 0;
}

int64_t Pointers::sizeOfPointee(QualType Pointer) const {
  return bytesIn(Pointer->getPointeeType(), U.Context);
}

const Value *Pointers::pointerTo(const Interval &Bounds, int64_t ElementSize,
                                 SourceLocation Origin) {
  if (ElementSize == 0)
    return nullptr;
  Value &Made = Pool.unknown();
  Made.ElementSize = ElementSize;
  Made.Origin = Origin;
  Pool.set(Made, keyOf(Part::Begin), Bounds.Begin);
  Pool.set(Made, keyOf(Part::End), Bounds.End);
  return &Made;
}

std::optional<Interval> Pointers::boundsOf(const Argument &Pointer) {
  const int64_t Counted = Pointer.Held ? Pointer.Held->ElementSize : 0;
  const int64_t Wanted = Counted ? sizeOfPointee(Pointer.Type) : 0;
  if (Wanted == 0)
    return std::nullopt;
  const Term Begin = Pool.number(Pointer.Held, keyOf(Part::Begin));
  const Term End = Pool.number(Pointer.Held, keyOf(Part::End));
  // A row that is only partly there may still be used for that part.
  return Interval{Math.floorQuotient(Begin * Counted, Wanted),
                  Math.floorQuotient(End * Counted + Wanted - 1, Wanted)};
}

const Value *Pointers::advanced(const Argument &Pointer, const Term &By) {
  const std::optional<Interval> Bounds = boundsOf(Pointer);
  Regions Memory(R);
  return Memory.leadingTo(
      Memory.advanced(Memory.behind(Pointer.Held), By),
      Bounds ? pointerTo({Bounds->Begin - By, Bounds->End - By},
                         sizeOfPointee(Pointer.Type), Pointer.Held->Origin)
             : nullptr);
}

} // namespace clang::tidy::gpu::indices
