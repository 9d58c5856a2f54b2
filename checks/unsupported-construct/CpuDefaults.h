// Calls that leave out a template argument which names a side, and has a
// default only in CPU builds: `fab.setVal(0)` for `fab.setVal<Device>(0)`.
#pragma once

#include "checks/analysis/program/Unit.h"

namespace clang::tidy::gpu {

struct CpuDefaultUse {
  const Call *At;
  /// What this build supplies, and what would run it on the GPU, if any.
  const EnumConstantDecl *Default;
  const EnumConstantDecl *ForGpu;
};

std::vector<CpuDefaultUse> findCpuDefaultUses(Unit &U);

} // namespace clang::tidy::gpu
