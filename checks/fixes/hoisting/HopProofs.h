// What other files can show of a step in a chain: that a smart pointer is never
// null, or that an accessor may be called early.
#pragma once

#include "checks/analysis/Analysis.h"

namespace clang::tidy::gpu {

/// Empty if no file could show it.
std::optional<Proof> proofOfNeverNull(Unit &U, const FieldDecl &Pointer);
std::optional<Proof> proofOfPlainAccessor(Unit &U,
                                          const FunctionDecl &Accessor);

/// Whether nothing can tell when the static object is built, or when it dies.
bool isBuiltUnnoticed(Unit &U, const VarDecl &Object);

/// Adds this file's part of such proofs.
void offerHopProofs(Analysis &A);

} // namespace clang::tidy::gpu
