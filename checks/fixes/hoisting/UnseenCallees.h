// A kernel's callee in another file gets no way to the kernel's object, but on
// a CPU it can find one in a global: `void tick() { theSolver->dt /= 2; }`.
#pragma once

#include "checks/analysis/Analysis.h"
#include "checks/fixes/Overlap.h"

namespace clang::tidy::gpu {

/// One of the project's, whose body another file has or may replace.
bool isProjectsUnseen(Unit &U, const FunctionDecl &Function);

/// Whether a global of this file or of another may lead to any of it.
bool globalsMayLeadTo(Unit &U, const ReadSet &Reads);

/// That the function takes no way through a global. Empty if no file could show
/// it.
std::optional<Proof> proofOfNoDetour(Unit &U, const FunctionDecl &Function);

/// Adds such proofs for the functions of this file that a kernel may call.
void offerLackOfDetours(Analysis &A);

} // namespace clang::tidy::gpu
