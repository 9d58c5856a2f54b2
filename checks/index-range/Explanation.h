// Puts a proved access and its witness into the terms of the source.
#pragma once

#include "checks/analysis/indices/arithmetic/Witness.h"
#include "checks/analysis/indices/state/Run.h"
#include "checks/index-range/OutOfRange.h"

namespace clang::tidy::gpu::indices {

OutOfRange describe(Run &Ran, const Access &At, const Witness &Proof,
                    const ASTContext &Context);

} // namespace clang::tidy::gpu::indices
