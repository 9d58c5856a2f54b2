// The answers that all checks of one translation unit share.
#pragma once

#include "checks/analysis/Ledger.h"
#include "checks/analysis/Options.h"
#include "checks/analysis/memory/Claims.h"

namespace clang::tidy::gpu {

struct Analysis {
  Analysis(ASTContext &Context, Preprocessor &PP, const Libraries &Known,
           AnalysisOptions Options)
      : Options(Options), U(Context, PP, Known), Where(U),
        Origin(U, Where, Options.AcrossFiles),
        Across(U, Origin, Options.Memory != UnifiedMemory::None),
        Asked(U.Sources) {}

  bool deviceReadsHostMemory() const {
    return Options.Memory == UnifiedMemory::System;
  }

  AnalysisOptions Options;
  Unit U;
  Sides Where;
  Origins Origin;
  Claims Across;
  Ledger Asked;
};

} // namespace clang::tidy::gpu
