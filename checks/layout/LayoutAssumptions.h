// Code that works only while views have the layout, and the one space, of a CPU
// build.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/layout/GpuLayout.h"

namespace clang::tidy::gpu {

struct LayoutAssumption {
  enum class Kind : uint8_t {
    /// A copy between the sides, of a slice with gaps.
    CopiesSlice,
    /// A copy between the sides, of views whose orders differ.
    CopiesOtherOrder,
    HoldsSlice,
    HoldsOtherOrder,
    WalksRow,
  };

  Kind Is;
  const Call *At;
  /// Of the view that is to blame.
  GpuLayout Layout;
  const Description *Library;
  /// For a row, where the pointer goes on to the next address.
  SourceLocation Walk;
};

std::vector<LayoutAssumption> findLayoutAssumptions(Analysis &A);

} // namespace clang::tidy::gpu
