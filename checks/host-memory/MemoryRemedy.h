// The remedies for memory of the wrong side. Their edits need judgement:
// other code may rely on the pointer's side, or on a global's later value.
#pragma once

#include "checks/analysis/bugs/WrongMemory.h"

namespace clang::tidy::gpu {

struct MemoryRemedy {
  SourceLocation Loc;
  std::string Advice;
  std::vector<FixItHint> Edits;
};

MemoryRemedy remedyFor(Analysis &A, const WrongMemory &Bug);

} // namespace clang::tidy::gpu
