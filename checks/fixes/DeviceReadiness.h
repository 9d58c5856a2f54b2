// Whether a host function would compile for the device, and work there.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/fixes/Refusal.h"

namespace clang::tidy::gpu {

/// The first `throw` or the like in the code; null if there is none.
const Stmt *findHostFeature(Unit &U, const Stmt &Code);

/// Adds to \p Needed the unmarked functions that it runs, by name or unasked.
std::optional<Refusal>
objectionToDeviceUse(Analysis &A, const Routine &Body,
                     SmallVectorImpl<const FunctionDecl *> &Needed);

/// As `threadIdx` and `warpSize`.
bool isBuiltInOfDevice(Unit &U, const NamedDecl &Named);

} // namespace clang::tidy::gpu
