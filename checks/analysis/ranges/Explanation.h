// Puts a proved access and its witness into the terms of the source.
#pragma once

#include "checks/analysis/ranges/Interpreter.h"
#include "checks/analysis/ranges/OutOfRange.h"
#include "checks/analysis/ranges/arithmetic/Witness.h"

namespace clang::tidy::gpu::ranges {

OutOfRange describe(Interpreter &Run, const Access &At, const Witness &Proof,
                    const ASTContext &Context);

} // namespace clang::tidy::gpu::ranges
