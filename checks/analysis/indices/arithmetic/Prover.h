// Proofs about integer conditions. "False" and "none" always mean "not found".
#pragma once

#include "checks/analysis/indices/arithmetic/Algebra.h"

namespace clang::tidy::gpu::indices {

/// Values for some symbols.
using Point = SmallVector<std::pair<AtomId, Term>, 4>;

Term valueAt(Algebra &Math, Term T, const Point &At);

/// Whether no integers meet all the conditions.
bool contradict(Algebra &Math, ArrayRef<Term> All);

bool imply(Algebra &Math, ArrayRef<Term> Facts, const Term &Goal);

/// \p T without the choices that the facts decide.
Term settle(Algebra &Math, ArrayRef<Term> Facts, const Term &T);

/// Small integers that meet all the conditions.
std::optional<Point> findExample(Algebra &Math, ArrayRef<Term> All);

} // namespace clang::tidy::gpu::indices
