// Symbolic values. Each is a number or has parts, and a part that nothing gave
// a value is unknown, but is the same each time that it is read.
#pragma once

#include "checks/analysis/indices/arithmetic/Algebra.h"
#include "checks/libraries/ShapeRole.h"
#include "checks/libraries/ThreadRole.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/DenseMap.h"

namespace clang::tidy::gpu::indices {

/// Names a field, or one of the numbers that describe a shape.
using Key = uintptr_t;

enum class Part : uint8_t {
  Item,
  Begin,
  End,
  Last,
  Ghosts,
  Components,
  Pointee
};
constexpr unsigned MaxRank = 32;

inline Key keyOf(Part Of, unsigned Dimension = 0) {
  return static_cast<Key>(Of) * MaxRank + Dimension;
}
/// Fields named x, y and z are the items of a tuple.
std::optional<Key> keyOfAxis(DeclarationName Name);
Key keyOf(const FieldDecl &Field);
/// Null for a part.
const FieldDecl *fieldOf(Key Which);

/// A variable or a temporary, or a field of one.
struct Place {
  unsigned Cell;
  SmallVector<Key, 2> Fields;

  bool operator==(const Place &Other) const {
    return Cell == Other.Cell && Fields == Other.Fields;
  }
  bool operator<(const Place &Other) const {
    return Cell != Other.Cell ? Cell < Other.Cell : Fields < Other.Fields;
  }
};

struct Closure;
struct Region;

/// Null stands for an unknown value that has no identity.
struct Value {
  const Term *Number = nullptr;
  SmallVector<std::pair<Key, const Value *>, 0> Parts;
  /// The value whose unknown parts this one shares.
  const Value *Identity = nullptr;
  /// Of an unknown part: what it is a part of, and which.
  std::pair<const Value *, Key> PartOf{};
  /// The same for all threads of a launch.
  bool IsUniform = true;
  /// Otherwise, and unless it is a number, what it may depend on.
  Sway Sways = AnySway;
  /// See Atom::IsElement.
  bool IsElement = false;

  ShapeRole Role = ShapeRole::None;
  /// The number of items or dimensions, if it is known.
  unsigned Rank = 0;
  /// Of a pointer with known bounds: the bytes that Begin and End count in.
  int64_t ElementSize = 0;
  /// Of a view: it lies within some other allocation, which its pointer may
  /// roam.
  bool IsBorrowed = false;
  /// Where it got its extents.
  SourceLocation Origin;
  /// Of a pointer or a reference field.
  std::optional<Place> Target;
  const Closure *Code = nullptr;
  /// Of a pointer or a view, if it was made from another.
  const Region *Memory = nullptr;
  /// Of a range within a kernel: the threads that share it out. Of a space:
  /// that it is scratch.
  ThreadRole Over = ThreadRole::None;
};

class Values {
public:
  explicit Values(Algebra &Math) : Math(Math) {}

  Value &unknown() { return unknown(!IsOnDevice); }
  Value &copyOf(const Value *Original);
  const Value *of(const Term &Number);
  /// An unknown that depends on no more than that.
  Value &swayedBy(Sway Indices);
  /// The same for a real number, which needs no identity.
  const Value *real(Sway Indices);
  Sway swayOf(const Value *Of) const;
  void clear();
  Value &tuple(ArrayRef<const Value *> Items);

  Term number(const Value *Of, bool IsNonNegative = false);
  const Value *part(const Value *Whole, Key Which);
  Term number(const Value *Whole, Key Which, bool IsNonNegative = false) {
    return number(part(Whole, Which), IsNonNegative);
  }
  /// For a size that is an unknown part: a key for the outermost whole, and the
  /// steps from there. It outlasts `clear`.
  ArrayRef<Key> wayTo(AtomId Size) const;
  void set(Value &Whole, Key Which, const Value *To);
  void set(Value &Whole, Key Which, const Term &To) {
    set(Whole, Which, of(To));
  }

  const Value *choice(const Term &Condition, const Value *Then,
                      const Value *Else);

  /// What becomes unknown there may differ from thread to thread.
  bool IsOnDevice = false;

private:
  Value &unknown(bool IsUniform);

  /// An unrolled loop makes the same small numbers over and over.
  static constexpr int64_t SharedConstants = 64;

  Algebra &Math;
  std::deque<Value> All;
  std::deque<Term> Numbers;
  std::array<std::array<const Value *, SharedConstants>, 2> Constants{};
  llvm::DenseMap<std::pair<const Value *, Key>, const Value *> UnknownParts;
  llvm::DenseMap<const Value *, Term> UnknownNumbers;
  std::map<AtomId, SmallVector<Key, 4>> Ways;
  std::map<Sway, const Value *> Reals;
};

} // namespace clang::tidy::gpu::indices
