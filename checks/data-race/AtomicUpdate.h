// An update such as `a(0) += x`, written as the library's atomic.
#pragma once

#include "checks/analysis/indices/state/Run.h"

namespace clang::tidy::gpu {

struct AtomicUpdate {
  /// Empty unless it is a sum, and the library has an atomic for that.
  std::string Text;
  /// Empty unless the update is a whole statement outside macros, whose
  /// operands have one type.
  std::vector<FixItHint> Fix;
};

AtomicUpdate atomicUpdateFor(Unit &U, const indices::Trace &In,
                             const indices::Event &Update);

} // namespace clang::tidy::gpu
