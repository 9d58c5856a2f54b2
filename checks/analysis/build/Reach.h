// Can this place run on this side in a GPU build?
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

struct Reach {
  enum class Kind : uint8_t { Yes, Maybe, No };

  Kind Is = Kind::Yes;
  /// Unless it is Yes: the place that stands in the way, and how.
  SourceLocation Loc;
  std::string Reason;

  bool isSure() const { return Is == Kind::Yes; }
  static Reach maybe(SourceLocation Loc, std::string Reason) {
    return {Kind::Maybe, Loc, std::move(Reason)};
  }
  static Reach no(SourceLocation Loc) {
    return {Kind::No, Loc, "a GPU build does not run it"};
  }
};

/// By the #if, the macros, the conditions and the early returns of its own
/// function.
Reach whetherItRuns(Unit &U, Site At, Space Side);

/// By the `if constexpr` around it alone, as no test at run time excuses what a
/// compiler rejects. It is Maybe under any constant that is not proved to be
/// the same in all builds, or with \p SidesOnly under one that asks about
/// sides.
Reach whetherItIsCompiled(Unit &U, Site At, bool SidesOnly = false);

/// Whether no condition at all, in its function, decides if it runs.
bool runsUnconditionally(Unit &U, Site At);

/// Whether a constant keeps this very build from it, whatever others do.
bool isUnderFalseConstant(Unit &U, Site At);

/// Whether a flag or a mode, in its function, decides if it runs.
bool isUnderFlag(Unit &U, Site At);

/// Whether a condition around it is false for the constants that \p Entered
/// passes, as with `Buffer b(n)` and `if (managed)`.
bool isRuledOutByArguments(Unit &U, Site At, const Call &Entered);

/// Whether it is a default argument of a call that the side's pass lacks.
bool isLeftOutDefault(Unit &U, Site At, Space Side);

} // namespace clang::tidy::gpu
