// The answers that all checks of one translation unit share.
#pragma once

#include "checks/analysis/Ledger.h"
#include "checks/analysis/Options.h"
#include "checks/analysis/memory/Claims.h"

namespace clang::tidy::gpu {

namespace indices {
struct Runs;
} // namespace indices

struct Analysis {
  Analysis(Unit &U, AnalysisOptions Options)
      : Options(Options), U(U), Where(U), Origin(U, Where, Options.AcrossFiles),
        Across(U, Origin, Options.Memory != UnifiedMemory::None),
        Asked(U.Sources) {}

  bool deviceReadsHostMemory() const {
    return Options.Memory == UnifiedMemory::System;
  }

  AnalysisOptions Options;
  Unit &U;
  Sides Where;
  Origins Origin;
  Claims Across;
  Ledger Asked;
  /// Made by the first check that asks for `runsOf`.
  std::shared_ptr<indices::Runs> Indices;
};

} // namespace clang::tidy::gpu
