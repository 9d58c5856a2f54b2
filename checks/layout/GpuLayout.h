// How a view's elements lie in a GPU build. A CPU build gives every default
// view the host's layout, so this reads the spelling, as SpelledSpace does.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

struct GpuLayout {
  /// What a slice leaves out between its elements.
  enum class Gaps : uint8_t {
    None,
    /// Those outside a range that may be the whole dimension.
    Maybe,
    OutsideRange,
    /// All but one of a faster dimension.
    BesideIndex,
  };

  /// FirstFastest, LastFastest or Strided; None if it is not known.
  LayoutRole Order = LayoutRole::None;
  /// It comes from the device's default, so the CPU build has the other order.
  bool DiffersOnCpu = false;
  Gaps Skips = Gaps::None;
  /// The view that the layout comes from, if it has a name.
  const ValueDecl *Declared = nullptr;

  bool isDense() const {
    return Order == LayoutRole::FirstFastest ||
           Order == LayoutRole::LastFastest;
  }
};

/// Zero unless it is a view whose layout follows its space.
unsigned rankOfView(Unit &U, QualType Type);

GpuLayout layoutOfValue(Unit &U, Site View);
GpuLayout layoutOfType(Unit &U, QualType Type, const Routine &In);
/// \p Indices are integers, ranges and the value that takes a whole dimension.
GpuLayout layoutOfSlice(Unit &U, Site View, ArrayRef<const Expr *> Indices);

/// Where the view is seen made with that extent, and keeps it.
std::optional<int64_t> constantExtent(Unit &U, const Expr *View,
                                      unsigned Dimension);
std::optional<int64_t> integerConstant(Unit &U, const Expr *E);

} // namespace clang::tidy::gpu
