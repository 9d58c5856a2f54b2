// Which memory a pointer, a view or an element stands for. Null is unknown, and
// stays so.
#pragma once

#include "checks/analysis/indices/state/Run.h"

namespace clang::tidy::gpu::indices {

class Regions : RunPart {
public:
  using RunPart::RunPart;

  /// \p Root is null for memory that nothing else can name.
  const Region *whole(const void *Root, Region::Kind Is);
  /// What a pointer or a view leads to.
  const Region *behind(const Value *Handle);
  /// The elements of a vector, which its copies do not share.
  const Region *ownedBy(const Argument &Owner);
  /// The elements of an array that holds them in itself.
  const Region *inside(const Argument &Array);
  /// A new piece of a scratch space.
  const Region *carved(const Value &Space);

  const Region *at(const Region *Array, ArrayRef<Term> Indices);
  /// The same for the built-in subscript.
  const Region *inRow(const Region *Pointer, const Term &Index);
  const Region *advanced(const Region *Pointer, const Term &By);
  /// Each selection is an index, or where a range that stays begins.
  const Region *sliced(const Region *Array,
                       ArrayRef<std::pair<Term, bool>> Selections);
  const Region *reshaped(const Region *Memory, ArrayRef<Term> Form);
  const Region *field(const Region *Object, Key Which);
  const Region *addressOf(const Region *Element);
  /// Where the pointer or view that is stored in \p Element leads.
  const Region *through(const Region *Element);

  /// \p Handle, or a new unknown, that leads to \p Memory.
  const Value *leadingTo(const Region *Memory, const Value *Handle = nullptr);
  /// What the value in \p Element may depend on.
  Sway swayOf(const Region &Element);

private:
  Region &copyOf(const Region &Original) {
    Region &Made = R.Memories.emplace_back(Original);
    Made.IsInRow = false;
    return Made;
  }
};

} // namespace clang::tidy::gpu::indices
