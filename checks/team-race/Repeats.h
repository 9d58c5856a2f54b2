// What a whole team has worked out, and each of its threads then adds.
#pragma once

#include "checks/team-race/Ranges.h"

namespace clang::tidy::gpu {

struct RepeatedSum {
  /// The statement that adds to the kernel's reduction.
  const Expr *Addition;
  /// The team's result, and the range that gives it to every thread.
  const VarDecl *Result;
  TeamRange Range;
};

std::vector<RepeatedSum> findRepeatedSums(Analysis &A);

} // namespace clang::tidy::gpu
