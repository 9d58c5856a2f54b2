// Statics that still own a library's memory when the program ends, which is
// after that library's end.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

struct StaticOwner {
  const VarDecl *Variable;
  /// Where it is given memory.
  SourceLocation Filled;
  /// The class whose memory it is.
  const FlowRule *Class;
};

std::vector<StaticOwner> findStaticOwners(Analysis &A);

} // namespace clang::tidy::gpu
