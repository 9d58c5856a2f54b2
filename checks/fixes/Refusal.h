// Why there is no fix.
#pragma once

#include "clang/Basic/SourceLocation.h"
#include <string>
#include <variant>

namespace clang::tidy::gpu {

struct Refusal {
  SourceLocation Loc;
  /// Completes "no automatic fix: ".
  std::string Reason;
};

template <typename Result> using OrRefusal = std::variant<Result, Refusal>;

} // namespace clang::tidy::gpu
