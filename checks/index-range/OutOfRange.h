// The accesses that are proved to leave their array at some point of a launch.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

/// The texts are expressions in the kernel's indices and the launch's sizes.
struct OutOfRange {
  const Kernel *From;
  SourceLocation Loc;
  std::string Array;
  /// Counted from 0; none for an array of one dimension.
  std::optional<unsigned> Dimension;
  std::string Index;
  /// The index at the witness.
  std::string Value;
  /// As in "i = 0, j = n - 1"; empty if any point will do.
  std::string Witness;
  /// The valid indices. Last and Extent are empty if they are unknown.
  std::string First, Last, Extent;
  /// Where the array got its extents, if that is seen.
  SourceLocation Origin;
  /// The calls from the kernel, innermost first.
  SmallVector<std::pair<SourceLocation, const FunctionDecl *>, 2> Calls;
  /// The calls that led to the launch, and so may have given it its sizes.
  SmallVector<std::pair<SourceLocation, const FunctionDecl *>, 2> HostCalls;
  /// Equal where the same index into the same array is repeated.
  unsigned Fault = 0;
  /// Other files must show that the array has that extent.
  Proviso Depends;
};

std::vector<OutOfRange> findOutOfRange(Analysis &A);

} // namespace clang::tidy::gpu
