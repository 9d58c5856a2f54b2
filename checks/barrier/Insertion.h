// Where a missing barrier goes, and how it is written there.
#pragma once

#include "checks/analysis/indices/races/Race.h"

namespace clang::tidy::gpu {

struct BarrierInsertion {
  /// Of the statement that it goes before; invalid if there is none that all
  /// threads reach.
  SourceLocation Loc;
  /// Empty if the library's words are not known.
  std::string Text;
  /// Empty where the statement is inside a macro.
  std::vector<FixItHint> Fix;
};

BarrierInsertion insertionFor(Unit &U, const indices::Race &Bug);

} // namespace clang::tidy::gpu
