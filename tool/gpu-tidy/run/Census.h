// Tells what a parse saw, and finds the GPU code in files that none read.
#pragma once

#include "checks/analysis/Analysis.h"
#include "tool/gpu-tidy/Results.h"

namespace clang::tidy::gpu {

std::set<Place> kernelsSeen(Analysis &A);

/// What the checks that have run could and could not judge in the user's files.
std::vector<Verdict> verdictsOf(Analysis &A);

/// The first place for each flag that a GPU build will need, if this is none.
std::set<Labelled> buildNeedsOf(Analysis &A);

/// The lines of the user's outermost routines that hold one of \p Places.
LinesByFile routinesAround(ArrayRef<SourceLocation> Places, Unit &U);

/// Whether the text, not preprocessed, has a kernel or a marked function.
bool spellsGpuCode(StringRef Text, const Libraries &Known);

} // namespace clang::tidy::gpu
