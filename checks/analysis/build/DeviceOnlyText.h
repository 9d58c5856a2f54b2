// What a CPU build drops from `KOKKOS_IF_ON_DEVICE((...))` and its kin.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

struct DeviceOnlyText {
  StringRef Macro;
  SourceLocation Loc;
  ArrayRef<RawToken> Arguments;
};

/// Also in the routines that are nested in \p R.
SmallVector<DeviceOnlyText, 0> deviceOnlyTextIn(Unit &U, const Routine &R);

} // namespace clang::tidy::gpu
